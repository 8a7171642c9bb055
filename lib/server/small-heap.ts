/** V8's flag. On a large machine it would otherwise let garbage reach four times the live heap before it collects. */
export const COLLECT_SOONER = "--heap-growing-percent=50";
