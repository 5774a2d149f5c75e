// The client of `shotclock serve`. crates/shotclock/src/server is the other side.
import { language, t } from "../ui/i18n";

/** The server's access token. It is present only when the server gave out this page. */
export const token = location.protocol === "http:" ? new URLSearchParams(location.search).get("token") : null;

export const runPath = (name: string): string => `runs/${encodeURIComponent(name)}`;

async function send(path: string, body?: string | Blob): Promise<Response> {
  const type = body instanceof Blob ? "application/octet-stream" : "application/json";
  const headers = { Authorization: `Bearer ${token}`, "Content-Type": type, "Accept-Language": language };
  const request = { headers, ...(body && { method: "POST", body }) };
  const response = await fetch(`/api/${path}`, request).catch(() => {
    throw new Error(t("page-no-server"));
  });
  if (response.ok) return response;
  const isOurs = response.headers.get("Content-Type") === "application/json";
  throw new Error(isOurs ? (await response.json()).error : await response.text());
}

/** Sends a GET, or a POST if there is a body, and returns the JSON reply. */
export async function api<T>(path: string, body?: object): Promise<T> {
  return (await send(path, body && JSON.stringify(body))).json();
}

export async function upload<T>(path: string, file: Blob): Promise<T> {
  return (await send(path, file)).json();
}

export async function file(path: string): Promise<Blob> {
  return (await send(path)).blob();
}

export function socket(path: string): WebSocket {
  return new WebSocket(`ws://${location.host}/api/${path}?token=${token}`);
}
