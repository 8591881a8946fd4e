import { matchMaker } from "@colyseus/core";
import type { BrowserContextOptions } from "playwright-core";
import { expect, test } from "vitest";
import { WINNING_SCORE } from "../../games/flak/online/match-rules.js";
import { MAX_NAME_LENGTH } from "../../games/flak/online/protocol.js";
import { fingersOn } from "../games/fingers.js";
import { PHONE } from "../games/games.js";
import { layoutFaults } from "../games/layout.js";
import { serveSite } from "../games/site.js";

const site = serveSite();

/** The lobby of a page that draws nothing, to spare the cores. Its game runs on, as the server's does. */
async function openLobby(options: BrowserContextOptions) {
  const { page, errors } = await site.open("flak/?online", { ...options, reducedMotion: "reduce" });
  const main = await page.evaluateHandle('import("/flak/main.ts")');
  await page.getByLabel("Your name").fill("W".repeat(MAX_NAME_LENGTH));
  await main.evaluate(({ game }) => {
    game.scene.render = () => (game.scene.isProcessing = false);
  });
  const choice = (name: string) => page.getByRole("button", { name, exact: true });
  const press = (name: string) => (options.hasTouch ? choice(name).tap() : choice(name).click());

  /** The dev server is in this process, so a test can reach into its room. */
  async function join(beforeStart = async () => {}) {
    await press("Start a private room");
    await choice("Start the battle").waitFor();
    const room = matchMaker.getLocalRoomById(new URL(page.url()).searchParams.get("room"));
    room.settings.idleSeconds = 0;
    // Taken seats keep the bots still, so no one comes to end the battle.
    for (const seat of room.state.seats) seat.session ||= "nobody";
    await beforeStart();
    await press("Start the battle");
    await page.waitForFunction(({ lobby }) => lobby.session.scene.battle?.startedAt > 0, main);
    return room;
  }
  return { page, errors, main, choice, press, join };
}

test.each(["touch", "keys"])("with %s: nothing covers anything, on any screen at any size", async (device) => {
  const { page, errors, main, choice, press, join } = await openLobby(device === "touch" ? PHONE : {});
  const heading = (name: string) => page.getByRole("heading", { name }).waitFor();
  const playerOutline = () =>
    main.evaluate(({ lobby }) => {
      const { battle, view } = lobby.session.scene;
      const { x, y } = battle.player.position;
      return [-27, 27].map((reach) => view.camera.toWindow({ x: x + reach, y: y + reach }));
    });
  // The briefing stays up, however long the machine takes.
  await page.evaluate('import("/common/notices.ts").then(({ Notices }) => { Notices.prototype.advance = () => {}; })');

  await choice("Join a battle").waitFor();
  const faults = await layoutFaults(page, "lobby");
  await page.route("**/matchmake/**", (route) => route.fulfill({ status: 404 }), { times: 1 });
  await press("Join a battle");
  await heading("No server");
  expect(errors.splice(0)).toEqual([expect.stringContaining("404")]);
  faults.push(...(await layoutFaults(page, "no server")));
  await press("Try again");
  await page.route("**/matchmake/**", (route) => route.fulfill({ json: { refusal: "outdated" } }), { times: 1 });
  await page.evaluate(() => history.replaceState(null, "", "?room=old"));
  await press("Join a battle");
  await choice("Reload").waitFor();
  faults.push(...(await layoutFaults(page, "outdated")));
  await press("Find another battle");

  const room = await join(async () => faults.push(...(await layoutFaults(page, "invitation"))));
  faults.push(...(await layoutFaults(page, "battle", playerOutline)));
  await (device === "touch" ? press("How it works") : page.keyboard.press("KeyH"));
  faults.push(...(await layoutFaults(page, "overlay", playerOutline)));
  room.state.score[0] = room.state.score[1] = 1;
  await press("Pause");
  await page.getByRole("cell", { name: "Others" }).first().waitFor();
  await page.getByRole("cell", { name: "WWW" }).waitFor();
  faults.push(...(await layoutFaults(page, "score")));
  room.state.score[0] = WINNING_SCORE;
  await press("Play again");
  faults.push(...(await layoutFaults(page, "verdict")));
  room.settings.idleSeconds = 0.01;
  room.state.isOver = false;
  await heading("A bot has your tank");
  faults.push(...(await layoutFaults(page, "idle")));
  await press("Join again");
  await choice("Join your friends").waitFor();
  expect(faults).toEqual([]);
});

test("two thumbs drive and fire at once, and work the buttons while one stays down", async () => {
  const { page, choice, join } = await openLobby(PHONE);
  const { state } = await join();
  const tank = state.units[state.seats[0].unit];
  const fingers = await fingersOn(page);
  const until = (isMet: () => unknown) => expect.poll(isMet, { timeout: 120_000 }).toBeTruthy();
  const { x, y, ricochet } = tank;

  await fingers.put(1, 120, 220);
  await fingers.put(1, 120, 208);
  await until(() => Math.hypot(tank.x - x, tank.y - y) > 5);
  await fingers.tap(2, choice("Change round"));
  await fingers.put(2, 520, 250);
  await fingers.put(2, 570, 250);
  expect(tank.shots).toBe(0);
  await fingers.lift(2);
  await until(() => tank.ricochet === ricochet - 1);

  await fingers.tap(2, choice("Pause"));
  await until(() => tank.speed === 0);
  await choice("Resume").waitFor();
  await fingers.tap(2, choice("Resume"));
  await page.locator("body[data-state=playing]").waitFor({ state: "attached" });
  await until(() => tank.speed !== 0);
  await fingers.lift(1);
  await until(() => tank.speed === 0);
  expect(tank.shots).toBe(1);
});
