// Calls to the REST API, with the session's cookie.

class ApiError extends Error {
  constructor(message, status) {
    super(message);
    this.status = status; // 0 if the server did not answer
  }
}

async function call(path, options) {
  let response, body;
  try {
    response = await fetch(`/api/${path}`, { ...options, signal: AbortSignal.timeout(30_000) });
    body = response.headers.get("Content-Type")?.includes("json") ? await response.json() : null;
  } catch {
    throw new ApiError("The server cannot be reached.", 0);
  }
  if (response.ok) return body;
  const message = body?.detail ?? (body ? Object.values(body).flat().join(" ") : "The server could not do that.");
  throw new ApiError(message, response.status);
}

export const get = (path, query = {}) => call(`${path}?${new URLSearchParams(query)}`, {});

/** Read anew each time: signing in again in another tab changes it. */
export const csrfToken = () => document.cookie.match(/(?:^|; )chineseroom_csrf=([^;]+)/)?.[1] ?? "";

export function post(path, data = {}) {
  const headers = { "Content-Type": "application/json", "X-CSRFToken": csrfToken() };
  return call(path, { method: "POST", headers, body: JSON.stringify(data) });
}
