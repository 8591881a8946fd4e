// Loaded into a server first, to stand for a later release whose state has one more field.
import { Metadata } from "@colyseus/schema";
import { SeatState } from "../../games/flak/online/protocol.ts";

Metadata.setFields(SeatState, { rank: "uint8" });
