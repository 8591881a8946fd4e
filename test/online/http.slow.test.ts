import { once } from "node:events";
import { mkdirSync, rmSync, writeFileSync } from "node:fs";
import { createServer } from "node:http";
import { join } from "node:path";
import { describe, expect, it, onTestFinished } from "vitest";
import { createPlayerKey, PROTOCOL_VERSION, SEAT_PATH } from "../../games/flak/online/matchmaking.js";
import {
  BAD_REQUESTS,
  hasRedis,
  joinBattle,
  playsOn,
  rawRequest,
  refusalOf,
  startFleet,
  temporaryFolder,
  upgrade,
} from "./fleet.js";
import { until } from "./until.js";

function buildSite(folder, script) {
  mkdirSync(join(folder, "flak"), { recursive: true });
  for (const file of ["index.html", "flak/index.html", script]) writeFileSync(join(folder, file), script.repeat(10));
}

async function serveSite() {
  const site = temporaryFolder();
  buildSite(site, "old.js");
  const [server] = (await startFleet([{ SITE_DIR: site }])).servers;
  return { site, server, player: await joinBattle(server), get: (path, init?) => fetch(server.url + path, init) };
}

describe.runIf(hasRedis)("the production server", () => {
  it("answers bad requests with a status, and its battles play on", async () => {
    const { server, player, get } = await serveSite();
    for (const [status, line, ...rest] of BAD_REQUESTS) {
      expect([line, await rawRequest(server, line, ...rest)]).toEqual([line, status]);
    }
    const part = await get("old.js", { headers: { range: "bytes=6-8" } });
    expect([part.status, await part.text()]).toEqual([206, "old"]);
    expect((await get("flak?online")).url).toBe(`${server.url}flak/?online`);
    await playsOn(player);
    expect(server.errors()).toBe("");

    // These make Colyseus itself throw, which is logged.
    for (const path of ["/a/constructor?sessionId=nobody", "*["]) await rawRequest(server, ...upgrade(path));
    await until(() => server.errors().includes("Invalid URL"));
    await playsOn(player);
  });

  it("serves a site that is rebuilt under it", async () => {
    const { site, server, player, get } = await serveSite();
    const statuses = () => Promise.all(["", "old.js", "newer.js"].map(async (path) => (await get(path)).status));
    expect(await statuses()).toEqual([200, 200, 404]);
    rmSync(site, { recursive: true });
    expect(await statuses()).toEqual([404, 404, 404]);
    buildSite(site, "newer.js");
    expect(await statuses()).toEqual([200, 404, 200]);
    expect(await (await get("flak/")).text()).toBe("newer.js".repeat(10));
    await playsOn(player);
    expect(server.errors()).toBe("");
  });

  it("has refusals that a page can tell from any status of a proxy's", async () => {
    const [server] = (await startFleet([{ MOST_ROOMS: "0" }])).servers;
    let fault: { status: number; body: string } | undefined;
    const proxy = createServer(async (request, response) => {
      if (fault) return response.writeHead(fault.status).end(fault.body);
      const init = { method: "POST", headers: { "content-type": "application/json" }, body: request, duplex: "half" };
      const reply = await fetch(new URL(request.url, server.url), init);
      response.writeHead(reply.status).end(await reply.text());
    });
    await once(proxy.listen(0, "127.0.0.1"), "listening");
    onTestFinished(() => proxy.close());
    const front = { url: `http://127.0.0.1:${proxy.address().port}/` };
    expect([await refusalOf(front, {}), await refusalOf(front, { roomId: "nowhere" })]).toEqual(["full", "missing"]);
    for (const status of [200, 404, 429, 503, 522, 526]) {
      for (const body of ["<h1>Error</h1>", JSON.stringify({ code: status, error: "Origin is down" })]) {
        fault = { status, body };
        await expect(refusalOf(front, {})).rejects.toThrow();
      }
    }
  });

  it("limits the rooms that one address starts, and believes a forwarded address only from a trusted proxy", async () => {
    const settings = { ROOMS_PER_MINUTE: "2" };
    const [direct, proxied] = (await startFleet([settings, { ...settings, TRUSTED_PROXIES: "1" }])).servers;
    const statuses = async ({ url }, addresses, request = { isPrivate: true }) => {
      const seen = [];
      for (const address of addresses) {
        const body = JSON.stringify({ version: PROTOCOL_VERSION, name: "a", key: createPlayerKey(), ...request });
        const headers = { "content-type": "application/json", "x-forwarded-for": address };
        seen.push((await fetch(url + SEAT_PATH, { method: "POST", headers, body })).status);
      }
      return seen;
    };
    const [one, two, three] = ["192.0.2.1", "192.0.2.2", "192.0.2.3"];
    expect(await statuses(direct, [one, two, three])).toEqual([200, 200, 429]);
    expect(await statuses(proxied, [one, one, one, `${three}, ${one}`, two])).toEqual([200, 200, 429, 429, 200]);
    expect(await statuses(proxied, ["2001:db8::1", "2001:db8::2", "2001:db8::3"])).toEqual([200, 200, 429]);

    // A public battle needs a room too, but joining one that is there is not limited.
    expect(await refusalOf(direct, {})).toBe("rateLimited");
    expect(await statuses(proxied, [three], {})).toEqual([200]);
    expect(await statuses(proxied, [one, one, one], {})).toEqual([200, 200, 200]);
  });
});
