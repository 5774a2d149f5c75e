// Lays JSON out as indented text, so that a prompt's line breaks and quotes can be read.

const INDENT = "  ";
/** Anything deeper stays as JSON, since a reply may nest without limit. */
const MAX_DEPTH = 20;
const MAX_LINE_CHARS = 60;

/** Writes a request or a reply for reading. Text that is not JSON is left as it is. */
export function readable(text: string): string {
  return write(text, 0).join("\n");
}

/** Requests and replies often hold JSON inside a string. */
function unpack(value: unknown): unknown {
  if (typeof value !== "string" || !/^\s*[[{]/.test(value)) return value;
  try {
    return JSON.parse(value);
  } catch {
    return value;
  }
}

const isNested = (value: unknown): value is object => typeof value === "object" && value !== null;

function write(packed: unknown, depth: number): string[] {
  const value = unpack(packed);
  if (!isNested(value)) return String(value).split("\n");
  if (depth >= MAX_DEPTH || Object.keys(value).length === 0) return [JSON.stringify(value)];
  if (Array.isArray(value)) return writeList(value, depth);
  return Object.entries(value).flatMap(([key, item]) => {
    const lines = write(item, depth + 1);
    const isInline = lines.length === 1 && (Array.isArray(item) || !isNested(unpack(item)));
    return isInline ? [`${key}: ${lines[0]}`] : [`${key}:`, ...lines.map((line) => INDENT + line)];
  });
}

function writeList(items: unknown[], depth: number): string[] {
  const inline = items.some(isNested) ? "" : `[${items.map(String).join(", ")}]`;
  if (inline && inline.length <= MAX_LINE_CHARS && !inline.includes("\n")) return [inline];
  return items.flatMap((item) => write(item, depth + 1).map((line, index) => (index === 0 ? "- " : INDENT) + line));
}
