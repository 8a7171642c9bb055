import fc from "fast-check";
import { describe, expect, test } from "vitest";
import * as z from "zod";
import { GET } from "@/app/api/[[...path]]/route";
import { ENDPOINTS } from "@/lib/api/endpoints";
import { errorSchema } from "@/lib/api/schemas/common";
import {
  call,
  EXAMPLES,
  expectDeclared,
  giveLogo,
  json,
  loadExamples,
  loadPublished,
  RELEASES,
  routesOf,
  serving,
} from "../support/api";

const SAMPLE = "sample-migrations";
const ODD = [
  "",
  " ",
  "0",
  "1",
  "2",
  "-1",
  "0.5",
  "1e3",
  "1e999",
  "NaN",
  "9007199254740991",
  "*",
  "%",
  "--",
  ",",
  "\0",
  "'; --",
  "../..",
  "__proto__",
  "constructor",
  "模型",
  "x".repeat(300),
];

serving(async (space) => {
  await loadPublished(space);
  await loadExamples(space);
  giveLogo(space);
});

async function expectError(response, status, where) {
  expect(response.status, where).toBe(status);
  const body = await response.json();
  expectDeclared({ schema: errorSchema }, body, where);
  return body.error.message;
}

/** The values that the table names for a parameter. */
function declaredValues(type) {
  const schema = z.toJSONSchema(type);
  return schema.enum ?? schema.items?.enum ?? (schema.type === "boolean" ? [true, false] : [schema.const ?? []].flat());
}

/** Names from the data, so that filters also match something. */
async function namesIn(benchmark) {
  const { models, efforts, categories, gates, outcomes } = await json("getBenchmark", { benchmark });
  const { items } = await json("listRuns", { benchmark }, { limit: 3 });
  const ids = items.flatMap(({ id, taskId, entryId }) => [id, taskId, entryId]);
  return [...models, ...efforts, ...categories, ...gates, ...outcomes, ...ids];
}

describe.each(Object.entries(ENDPOINTS))("%s", (operation, endpoint) => {
  const parameters = Object.entries(endpoint.options).map(([name, { documented }]) => [name, documented]);
  const holder = endpoint.path.includes("transcripts")
    ? "directories"
    : endpoint.path.includes("attachments")
      ? "functions"
      : SAMPLE;
  const someRoute = async () => (await routesOf(endpoint, holder, 1))[0];

  test("takes each value that it documents", async () => {
    const route = await someRoute();
    expect((await call(operation, route)).status).toBe(200);
    for (const [name, type] of parameters) {
      for (const value of declaredValues(type)) {
        expect((await call(operation, route, { [name]: value })).status, `${name}=${value}`).not.toBe(400);
      }
    }
  });

  if (parameters.length > 0)
    test("answers any parameters as declared, or with an error", async () => {
      for (const benchmark of [...EXAMPLES, RELEASES[0]]) {
        const [route] = await routesOf(endpoint, benchmark, 1);
        if (!route) continue;
        const names = await namesIn(benchmark);
        const pairs = parameters.map(([name, type]) => {
          const fitting = [...declaredValues(type), ...names.filter((value) => type.safeParse(value).success)];
          const value = fc.oneof(fc.constantFrom(...ODD), fc.string({ unit: "binary" }), fc.constantFrom(...names), {
            arbitrary: fc.constantFrom(1, ...fitting),
            weight: 3,
          });
          return fc.tuple(fc.constant(name), fc.array(value, { minLength: 1, maxLength: 2 }));
        });
        const property = fc.asyncProperty(
          fc.array(fc.oneof(...pairs), { minLength: 1, maxLength: 3 }),
          async (query) => {
            const response = await call(operation, route, Object.fromEntries(query));
            if (!response.ok) await expectError(response, response.status === 404 ? 404 : 400);
            else if (response.headers.get("content-type") !== "application/json") await response.body.cancel();
            else expectDeclared(endpoint, await response.json(), operation);
          },
        );
        await fc.assert(property, { seed: 7, numRuns: 30 });
      }
    });

  if (endpoint.path.includes("{"))
    test("gives 404 for an unknown id", async () => {
      const route = await someRoute();
      for (const [, name] of endpoint.path.matchAll(/{(\w+)}/g)) {
        for (const value of ["nothing", "__proto__", "../..", "\0", `${route[name]}--try-99`]) {
          await expectError(await call(operation, { ...route, [name]: value }), 404, `${name}=${value}`);
        }
      }
    });
});

test.each([
  ["listRuns", { limit: 1001 }, "limit must be a whole number from 1 to 1000"],
  ["listRuns", { outcome: "won" }, "outcome must be one of: accepted, broken"],
  ["listRuns", { sort: "luck", format: "csv" }, "sort must be one of"],
  ["listRuns", { format: "xml" }, "format must be one of: json, csv"],
  ["listRuns", { q: "x".repeat(201) }, "q takes at most 200 characters"],
  ["getTriage", { format: "csv" }, "format must be one of: json"],
])("%s says what is wrong with a parameter (%#)", async (operation, query, message) => {
  expect(await expectError(await call(operation, { benchmark: SAMPLE }, query), 400)).toContain(message);
});

test("an unknown entry to compare, and an unknown endpoint, are 404s", async () => {
  await expectError(await call("compareEntries", { benchmark: SAMPLE }, { a: "nothing" }), 404);
  expect(await expectError(GET(new Request("http://localhost/api/v1/nothing")), 404)).toContain("openapi.json");
});
