// Builds one HTML file that holds the script, the style, the fonts and the engine.
import { createHash } from "node:crypto";
import { readFileSync } from "node:fs";
import { gzipSync } from "node:zlib";
import { defineConfig, type Plugin } from "vite";

const packed = (file: string): string =>
  gzipSync(readFileSync(`../target/wasm/wasm32-unknown-unknown/${file}`), { level: 9 }).toString("base64");
const hash = (text: string): string => `'sha256-${createHash("sha256").update(text).digest("base64")}'`;

// The bots' frame inherits this policy before adding its own, so it has to allow that frame's script, its workers
// and the `Function` that compiles a bot.
const policy = (script: string, style: string): string =>
  [
    "default-src 'none'",
    `script-src ${hash(script)} ${hash(readFileSync("src/bots/frame.js", "utf8"))} 'unsafe-eval'`,
    `style-src ${hash(style)}`,
    "worker-src 'self' data:",
    "connect-src 'self'",
    "img-src data:",
    "font-src data:",
    "base-uri 'none'",
    "form-action 'none'",
  ].join("; ");

const singleFile: Plugin = {
  name: "single-file",
  enforce: "post",
  generateBundle(_, bundle) {
    let script = "";
    let style = "";
    for (const [name, part] of Object.entries(bundle)) {
      if (part.type === "chunk") script += part.code.replace(/<(?=\/?script|!--)/gi, "\\x3C");
      else style += part.source;
      delete bundle[name];
    }
    const source = readFileSync("index.html", "utf8")
      .replace("%POLICY%", policy(script, style))
      .replace("</head>", () => `<style>${style}</style></head>`)
      .replace("</body>", () => `<script type="module">${script}</script></body>`);
    this.emitFile({ type: "asset", fileName: "page.html", source });
  },
};

export default defineConfig({
  plugins: [singleFile],
  define: {
    ENGINE: JSON.stringify(packed("wasm/shotclock_wasm.wasm")),
    EXTRACTOR: JSON.stringify(packed("small-wasm/shotclock_extract_wasm.wasm")),
  },
  build: {
    outDir: "../crates/page/built",
    emptyOutDir: false,
    assetsInlineLimit: Number.POSITIVE_INFINITY,
    cssCodeSplit: false,
    modulePreload: false,
    chunkSizeWarningLimit: 1500,
    rolldownOptions: { input: "src/main.tsx" },
  },
});
