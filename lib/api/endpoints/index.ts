import type { Db } from "@/db/driver";
import { jsonError } from "@/lib/http/responses";
import { matchRoute } from "@/lib/http/route";
import { NotFound } from "@/lib/queries/engine/benchmark";
import manifest from "@/package.json" with { type: "json" };
import type { Endpoint } from "../endpoint";
import { siteEndpoint } from "../endpoint";
import { openApiDocument } from "../openapi";
import { EVIDENCE_ENDPOINTS } from "./evidence";
import { FIGURE_ENDPOINTS } from "./figures";
import { RANKING_ENDPOINTS } from "./ranking";
import { SITE_ENDPOINTS } from "./site";

/** By operation id, which generated clients take as a method's name. */
export const ENDPOINTS: Record<string, Endpoint> = {
  ...SITE_ENDPOINTS,
  ...RANKING_ENDPOINTS,
  ...FIGURE_ENDPOINTS,
  ...EVIDENCE_ENDPOINTS,
  getOpenApi: siteEndpoint({
    path: "/openapi.json",
    summary: "This document",
    files: { openapi: () => ({ body: JSON.stringify(openApiDocument(ENDPOINTS, manifest.version)) }) },
  }),
};

/** Answers any address under /api. A bad parameter is a 400 and an unknown id a 404. */
export function answer(db: Db, url: URL, replayScript: () => Uint8Array): Response {
  const match =
    url.pathname.startsWith("/api/v1/") && matchRoute(Object.values(ENDPOINTS), url.pathname.slice("/api/v1".length));
  if (!match) return jsonError(404, "There is no such endpoint. /api/v1/openapi.json lists them all");
  try {
    return match[0].respond(db, new URLSearchParams(url.search), { ...match[1], replayScript });
  } catch (error) {
    if (error instanceof NotFound) return jsonError(404, error.message);
    throw error;
  }
}
