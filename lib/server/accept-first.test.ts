import { once } from "node:events";
import { connect, createServer } from "node:net";
import { expect, onTestFinished, test, vi } from "vitest";
import { acceptFirst } from "./accept-first";

const CROWD = 30;

/** How many of a crowd that comes at once are in when the first of them may be answered. */
async function acceptedBeforeAnswering(msPerTurn) {
  let now = 0;
  vi.spyOn(performance, "now").mockImplementation(() => now);
  const server = createServer().listen(0, "127.0.0.1");
  await once(server, "listening");
  const accepting = acceptFirst(server);
  let accepted = 0;
  server.on("connection", (socket) => {
    accepted++;
    now += msPerTurn;
    socket.destroy();
  });
  expect(accepting()).toBeUndefined();

  const sockets = Array.from({ length: CROWD }, () => connect(server.address().port, "127.0.0.1"));
  onTestFinished(() => {
    for (const socket of sockets) socket.destroy();
    server.close();
  });
  await once(server, "connection");
  await accepting();
  return accepted;
}

test("answers wait until a crowd is in", async () => {
  expect(await acceptedBeforeAnswering(0)).toBe(CROWD);
});

// Other systems' Node may accept them all in one turn.
test.runIf(process.platform === "linux")("they do not wait for long", async () => {
  expect(await acceptedBeforeAnswering(10)).toBeLessThan(CROWD);
});
