import type { ErrorRequestHandler } from "express";

/** Answers a failed request with its status alone. Only the server's own faults are logged. */
export const sendError: ErrorRequestHandler = (error, _request, response, _next) => {
  const status: number = error.status ?? (error.code === "ERR_INVALID_URL" ? 400 : 500);
  if (status >= 500) console.error(error);
  if (response.headersSent) response.destroy();
  else response.sendStatus(status);
};
