import { inProject } from "./project.js";

/**
 * Runs Flak's rooms inside the dev server. They are loaded when the first player asks for a seat, so that it starts at
 * once.
 * @returns {import("vite").Plugin}
 */
export function rooms() {
  /** @type {Promise<import("../../server/room-server.js").RoomServer> | undefined} */
  let hosting;
  return {
    name: "rooms",

    configureServer(vite) {
      /** @param {import("node:http").IncomingMessage} request */
      const isForRooms = (request) => !request.headers["sec-websocket-protocol"]?.startsWith("vite-");
      vite.middlewares.use((request, response, next) => {
        if (!request.url?.startsWith("/matchmake/")) return next();
        hosting ??= vite
          .ssrLoadModule(inProject("server/room-server.ts"))
          .then(({ startRoomServer }) => startRoomServer(vite.httpServer, { isForRooms, roomsPerMinute: 0 }));
        hosting
          .then(({ matchmake }) =>
            /** @type {import("vite").Connect.NextHandleFunction} */ (matchmake)(request, response, next),
          )
          .catch(next);
      });
    },

    async closeBundle() {
      const closing = hosting;
      hosting = undefined;
      await (await closing)?.close();
    },
  };
}
