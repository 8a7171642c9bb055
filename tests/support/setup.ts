import { afterAll, afterEach, vi } from "vitest";

// Test files share a process, so that modules load once. None may leave its stand-ins to the next.
afterEach(() => {
  vi.restoreAllMocks();
  vi.useRealTimers();
});
afterAll(() => vi.unstubAllEnvs());
