// Calls to the REST API, with the session's cookie.

const TIMEOUT_MS = 30_000;
const CSRF_COOKIE = /(?:^|; )chineseroom_csrf=([^;]+)/;

export const STATUS = {
  noAnswer: 0,
  badRequest: 400,
  unauthorized: 401,
  forbidden: 403,
  notFound: 404,
  tooLarge: 413,
  unavailable: 503,
};

export class ApiError extends Error {
  /**
   * @param {string} message A sentence for the person.
   * @param {number} status
   */
  constructor(message, status) {
    super(message);
    this.status = status;
  }
}

/** @param {unknown} error */
export function messageOf(error) {
  return error instanceof Error ? error.message : String(error);
}

/**
 * The caller says what type the answer has.
 * @template Body
 * @param {string} path
 * @param {Record<string, string | number | boolean>} query
 * @returns {Promise<Body>}
 */
export function get(path, query = {}) {
  const parameters = new URLSearchParams();
  for (const [name, value] of Object.entries(query)) parameters.set(name, String(value));
  return call(`${path}?${parameters}`, { method: "GET" });
}

/**
 * @template Body
 * @param {string} path
 * @param {object} data
 * @returns {Promise<Body>}
 */
export function post(path, data) {
  const headers = { "Content-Type": "application/json", "X-CSRFToken": csrfToken() };
  return call(path, { method: "POST", headers, body: JSON.stringify(data) });
}

/** Read anew each time: signing in again in another tab changes it. */
export function csrfToken() {
  const match = document.cookie.match(CSRF_COOKIE);
  return match ? match[1] : "";
}

/**
 * @param {string} path
 * @param {RequestInit} options
 */
async function call(path, options) {
  let response;
  let body = null;
  try {
    response = await fetch(`/api/${path}`, { ...options, signal: AbortSignal.timeout(TIMEOUT_MS) });
    const isJson = response.headers.get("Content-Type")?.includes("json");
    if (isJson) body = await response.json();
  } catch {
    throw new ApiError("The server cannot be reached.", STATUS.noAnswer);
  }
  if (!response.ok) throw new ApiError(complaintIn(body), response.status);
  return body;
}

/** @param {{detail?: string} | null} body Either a detail, or a list of complaints for each field. */
function complaintIn(body) {
  if (!body) return "The server could not do that.";
  return body.detail ?? Object.values(body).flat().join(" ");
}
