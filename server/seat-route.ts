import express, { type Express, type RequestHandler, type Response } from "express";
import { rateLimit } from "express-rate-limit";
import { REFUSALS, type Refusal, SEAT_PATH } from "../games/flak/online/matchmaking.js";
import { sendError } from "./http-errors.js";
import type { Matchmaker } from "./matchmaker.js";
import { isSeatRequest } from "./validation.js";

export interface RateLimit {
  /** New rooms for one address. With 0 there is no limit. */
  roomsPerMinute: number;
  /** How many proxies stand before the server and add to `X-Forwarded-For`. */
  trustedProxies: number;
}

function refuse(response: Response, refusal: Refusal): void {
  const { status, message } = REFUSALS[refusal];
  response.status(status).json({ refusal, message });
}

/** The HTTP side of matchmaking. Only a request that needs a new room gets as far as the rate limit. */
export function seatRoute(matchmaker: Matchmaker, { roomsPerMinute, trustedProxies }: RateLimit): Express {
  const validate: RequestHandler = ({ body }, response, next) =>
    isSeatRequest(body) ? next() : refuse(response, "invalid");

  const findSeat =
    (mayCreate: boolean): RequestHandler =>
    async ({ body }, response, next) => {
      const answer = await matchmaker.findSeat(body, mayCreate);
      if ("reservation" in answer) response.json(answer);
      else if ("refusal" in answer) refuse(response, answer.refusal);
      else next();
    };

  const limitNewRooms = rateLimit({
    windowMs: 60_000,
    limit: roomsPerMinute,
    skip: () => roomsPerMinute === 0,
    handler: (_request, response) => refuse(response, "rateLimited"),
    // Its checks of the set-up would log an error for any client that sends a proxy's headers.
    validate: false,
  });

  return express()
    .disable("x-powered-by")
    .set("trust proxy", trustedProxies)
    .post(`/${SEAT_PATH}`, express.json({ limit: "1kb" }), validate, findSeat(false), limitNewRooms, findSeat(true))
    .use(sendError);
}
