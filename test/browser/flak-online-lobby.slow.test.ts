import { matchMaker } from "@colyseus/core";
import type { BrowserContextOptions } from "playwright-core";
import { expect, test } from "vitest";
import { WINNING_SCORE } from "../../games/flak/online/match-rules.js";
import { middleOf } from "../games/fingers.js";
import { PHONE } from "../games/games.js";
import { serveSite } from "../games/site.js";
import { connect } from "../online/player.js";
import { startProxy } from "../online/servers.js";
import { until } from "../online/until.js";

const site = serveSite();

async function openLobby(options: BrowserContextOptions = {}, path = "flak/?online") {
  const { page, errors } = await site.open(path, { viewport: { width: 480, height: 360 }, ...options });
  const choice = (name: string) => page.getByRole("button", { name, exact: true });
  const heading = (name: string) => page.getByRole("heading", { name }).waitFor();
  const inBattle = () => page.locator("body[data-state=playing]").waitFor({ state: "attached" });
  /** The dev server is in this process, so a test can reach into its room. */
  const room = () => matchMaker.getLocalRoomById(new URL(page.url()).searchParams.get("room"));
  const players = () =>
    room()
      .state.seats.toJSON()
      .filter(({ session }) => session);
  return { page, errors, choice, heading, inBattle, room, players };
}

test("a reload during 'Finding a seat…' keeps the tank, and leaves no ghost", async () => {
  const { page, choice, inBattle, room, players } = await openLobby();
  await choice("Start a private room").click();
  await choice("Start the battle").click();
  await inBattle();
  const [{ unit, session }] = players();
  const { startedAt } = room().state;
  // A friend keeps the battle going, however long a slow machine takes to reload.
  const friend = await connect(new URL(page.url()).origin, { roomId: room().roomId, name: "Friend" });

  // The server gives the seat, but the page is reloaded again before it hears of that.
  let wasGiven = false;
  await page.route("**/matchmake/**", async (route) => (wasGiven = (await route.fetch()).ok()), { times: 1 });
  await page.reload();
  await page.getByText("Finding a seat…").waitFor();
  await until(() => wasGiven);
  await page.reload();
  await inBattle();
  expect(players()).toMatchObject([{ unit, isAway: false }, { name: "Friend" }]);
  expect(players()[0].session).not.toBe(session);
  expect([room().playerCount, room().state.startedAt]).toEqual([2, startedAt]);
  friend.leave();
});

test.each(["touch", "mouse", "keys"])("a double press by %s on 'Join a battle' joins a battle", async (device) => {
  const { page, choice, inBattle } = await openLobby(device === "touch" ? PHONE : {});
  await choice("Join a battle").waitFor();
  let answer = () => {};
  const isAnswered = new Promise((resolve) => (answer = resolve));
  await page.route("**/matchmake/**", (route) => isAnswered.then(() => route.continue()));
  const place = await middleOf(choice("Join a battle"));
  // The page's clock stands still, so the second press is quick however slow the machine is.
  await page.clock.install({ time: 0 });
  await page.clock.pauseAt(60_000);
  const press = (at) =>
    ({
      touch: () => page.touchscreen.tap(...at),
      mouse: () => page.mouse.click(...at),
      keys: () => page.keyboard.press("Enter"),
    })[device]();
  await press(place);
  await page.clock.runFor(300);
  // It lands wherever the next screen's button is to be.
  const { x, y } = await page.locator(".choice").evaluate((button) => button.getBoundingClientRect().toJSON());
  await press([x + 20, y + 20]);
  expect(await page.getByText("Finding a seat…").count()).toBe(1);
  answer();
  await page.clock.resume();
  await inBattle();
  await page.keyboard.press("Escape");
  await choice("Leave").click();
});

test("a lone host whose connection is lost for good comes back to the same link", async () => {
  const { page, errors, choice, heading, room, players } = await openLobby({}, "flak/picture.jpg");
  const proxy = await startProxy(Number(new URL(page.url()).port));
  await page.goto(`${proxy.url}flak/?online`);
  await choice("Start a private room").click();
  await choice("Start the battle").waitFor();
  const link = await page.getByLabel("Invite").inputValue();
  const first = room();

  proxy.cut();
  await until(() => players()[0].isAway);
  await heading("Connection lost");
  // An hour goes by for the room, which closes.
  first.clock.elapsedTime += 3_600_000;
  await until(() => !room());
  proxy.mend();
  await choice("Start the battle").waitFor();
  expect(room()).not.toBe(first);
  expect(await page.getByLabel("Invite").inputValue()).toBe(link);
  await page.close();
  proxy.close();
  expect(errors.splice(0).filter((error) => !/WebSocket|Failed to load/.test(error))).toEqual([]);
});

test("the roster adds up when a friend joins late and leaves, and no bot gets the friend's figures", async () => {
  const { page, choice, inBattle, room } = await openLobby();
  await choice("Start a private room").click();
  await choice("Start the battle").waitFor();
  // Taken seats keep all bots but one still, so that the battle does not end meanwhile.
  for (const seat of room().state.seats.slice(2)) seat.session = "nobody";
  await choice("Start the battle").click();
  await inBattle();
  await page.keyboard.press("Escape");
  const friend = await connect(new URL(page.url()).origin, { roomId: room().roomId, name: "Friend" });
  const { seats, score } = room().state;
  const [host, guest] = seats;
  guest.kills += 12;
  host.losses += 12;
  score[guest.side] += 12;
  const side = page.locator(".roster .theirs");
  await side.getByRole("row", { name: /^Friend 12/ }).waitFor();
  friend.leave();
  await side.getByRole("row", { name: /^Others 1\d/ }).waitFor();
  const [total, ...kills] = await side.evaluate(({ rows }) =>
    [...rows].map(({ cells }, index) => Number(cells[index === 0 ? 0 : 1].textContent.match(/\d+/))),
  );
  expect(kills.reduce((sum, count) => sum + count)).toBe(total);
  expect(kills[0]).toBeLessThan(12);
});

test("the lobby has a way to the front page", async () => {
  const { page } = await openLobby();
  await page.getByLabel("Your name").waitFor();
  await page.getByRole("link", { name: "gunnery" }).click();
  await page.waitForURL(({ pathname }) => pathname === "/");
});

test("a server that is restarting says so, shows the last result and offers no other battle", async () => {
  const { page, choice, heading, inBattle, room } = await openLobby();
  await choice("Start a private room").click();
  await choice("Start the battle").click();
  await inBattle();
  room().closeAfterBattle();
  await page.getByText("The server will restart").waitFor();
  room().state.score[0] = WINNING_SCORE;
  await heading("Victory");
  expect(await page.locator(".choice").allTextContents()).not.toContain("Play again");
  await heading("The room has closed");
  await choice("Find another battle").click();
  await choice("Join a battle").waitFor();
});
