import { matchMaker } from "@colyseus/core";
import { expect, it } from "vitest";
import { WINNING_SCORE } from "../../games/flak/online/match-rules.js";
import { serveSite } from "../games/site.js";
import { connect } from "../online/player.js";
import { startProxy } from "../online/servers.js";

const site = serveSite();
/** Small, as two pages share the cores and neither has a GPU. */
const viewport = { width: 640, height: 400 };
const MARKUP = "<img src=x> Mp";

async function openLobby(path, name) {
  const { page } = await site.open(path, { viewport });
  await page.getByLabel("Your name").fill("");
  await page.getByLabel("Your name").pressSequentially(name);
  return page;
}

async function seated(page) {
  // As a string, because the test runner would rewrite an import in a function.
  const main = await page.evaluateHandle('import("/flak/main.ts")');
  await page.waitForFunction(
    ({ lobby }) => lobby?.session?.scene.battle && document.body.dataset.state === "playing",
    main,
  );
  const read = () =>
    main.evaluate(({ lobby }) => {
      const { battle, view } = lobby.session.scene;
      const { seats, score } = lobby.session.connection.room.state;
      const rival = seats.find(({ session }) => session && session !== battle.seat.session);
      const foe = rival && battle.units[rival.unit];
      const { x, y } = view.camera.toWindow(foe?.position ?? battle.player.position);
      const gap =
        foe && Math.hypot(foe.position.x - battle.player.position.x, foe.position.y - battle.player.position.y);
      return {
        ...battle.player.position,
        seat: battle.seat.toJSON(),
        score: [...score],
        gap,
        pixel: {
          x: innerWidth * Math.min(0.98, Math.max(0.02, x)),
          y: innerHeight * Math.min(0.98, Math.max(0.02, y)),
        },
        hitsOnRival: [...lobby.session.connection.room.state.shots.values()].filter(
          ({ by, number, struck }) => number > 0 && by === battle.seat.unit && struck === rival?.unit,
        ).length,
      };
    });
  return { page, main, read };
}

it("has two browsers meet by a link, fight and play again, and gives one its tank back after a reload", async () => {
  const first = await openLobby("flak/?online", "Westerner");
  await first.getByRole("button", { name: "Start a private room" }).click();
  await first.waitForURL(/room=/);
  // Idle players keep the bots out of it, and one of them keeps a seat warm.
  const { origin, searchParams } = new URL(first.url());
  const roomId = searchParams.get("room");
  // The dev server is in this process, so the room can be told to keep them, and later to cut the battle short.
  const room = matchMaker.getLocalRoomById(roomId);
  room.settings.idleSeconds = 0;
  const idlers = [];
  while (idlers.length < 5) idlers.push(await connect(origin, { name: "Idler", roomId }));
  const second = await openLobby(first.url(), MARKUP);
  await idlers.shift().room.leave();
  await second.keyboard.press("Enter");
  await second.getByRole("heading", { name: "Waiting for the host" }).waitFor();
  await first.getByRole("button", { name: "Start the battle" }).click();
  const [west, east] = [await seated(first), await seated(second)];
  expect([(await west.read()).seat.side, (await east.read()).seat.side]).toEqual([0, 1]);

  /** Shoots its way down the main street with the keys and the mouse, until the server has seen it hit the other. */
  async function attack({ page, read }, key) {
    await page.mouse.down();
    await expect
      .poll(
        async () => {
          const { gap, pixel, hitsOnRival } = await read();
          await page.keyboard[gap > 260 ? "down" : "up"](key);
          await page.mouse.move(pixel.x, pixel.y);
          hits[key] += hitsOnRival;
          return hits.KeyA > 0 && hits.KeyD > 0;
        },
        { timeout: 200_000, interval: 100 },
      )
      .toBe(true);
    await page.keyboard.up(key);
    await page.mouse.up();
  }
  const hits = { KeyA: 0, KeyD: 0 };
  await Promise.all([attack(west, "KeyD"), attack(east, "KeyA")]);

  await west.page.keyboard.press("Escape");
  await west.page.getByRole("cell", { name: MARKUP }).waitFor();
  expect(await west.page.locator(".roster img").count()).toBe(0);
  expect(await west.page.getByLabel("Invite").inputValue()).toBe(east.page.url());
  expect(await east.page.getByRole("button", { name: "Mute" }).getAttribute("aria-pressed")).toBe("false");

  const { seat } = await east.read();
  await east.page.reload();
  Object.assign(east, await seated(east.page));
  expect((await east.read()).seat).toMatchObject({ name: MARKUP, unit: seat.unit, isAway: false });
  expect(room.playerCount).toBe(6);

  for (const idler of idlers) idler.leave();
  const { startedAt } = room.state;
  room.state.score[0] = WINNING_SCORE;
  await west.page.getByRole("heading", { name: "Victory" }).waitFor();
  await east.page.getByRole("heading", { name: "Defeat" }).waitFor();
  for (const { page } of [west, east]) await page.getByRole("button", { name: "Play again" }).click();
  for (const { page, main } of [west, east]) {
    await page.waitForFunction(
      ([{ lobby }, before]) => lobby.session.scene.battle.startedAt > before,
      [main, startedAt],
    );
    await page.locator("body[data-state=playing]").waitFor({ state: "attached" });
  }

  await east.page.close();
  await west.page.keyboard.press("Escape");
  await west.page.getByRole("button", { name: "Leave" }).click();
  await west.page.getByRole("button", { name: /Harvest Lane/ }).click();
  await west.page.waitForFunction(({ scene }) => scene.scene.isActive() && scene.battle.world.time > 0.2, west.main);
});

it("offers to play alone when the server goes away", async () => {
  const { page, errors } = await site.open("flak/picture.jpg", { viewport });
  const proxy = await startProxy(Number(new URL(page.url()).port));
  await page.goto(`${proxy.url}flak/`);
  await page.getByRole("button", { name: "Play online" }).click();
  await page.getByRole("button", { name: "Join a battle" }).click();
  const { main } = await seated(page);
  proxy.close();
  await page.getByRole("heading", { name: "Connection lost" }).waitFor();
  await page.getByRole("button", { name: "Play alone" }).click();
  await page.getByRole("button", { name: /Harvest Lane/ }).click();
  await page.waitForFunction(({ scene }) => scene.scene.isActive() && scene.battle.world.time > 0.2, main);
  await page.close();
  expect(errors.splice(0).filter((error) => !/WebSocket|Failed to load/.test(error))).toEqual([]);
});

it.each([404, 522, 526])(
  "says that there is no server on a host's or proxy's %d, and offers to play alone",
  async (status) => {
    const { page, errors } = await site.open("flak/?online", { viewport });
    await page.route("**/matchmake/**", (route) => route.fulfill({ status, body: "<h1>Error</h1>" }));
    await page.getByRole("button", { name: "Join a battle" }).click();
    await page.getByRole("heading", { name: "No server" }).waitFor();
    await page.getByRole("button", { name: "Play alone" }).click();
    await page.getByRole("button", { name: /Harvest Lane/ }).waitFor();
    expect(errors.splice(0)).toEqual([expect.stringContaining(String(status))]);
  },
);
