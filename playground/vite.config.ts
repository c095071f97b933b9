import { defineConfig } from "vite";
import { manual } from "./tools/manual.ts";

export default defineConfig({
  // Relative addresses, so that the site works from any folder of any server.
  base: "./",
  plugins: [manual()],
  build: {
    target: "es2022",
    // Rapier holds its WebAssembly as text in one large piece, which only one page loads.
    chunkSizeWarningLimit: 3500,
    rolldownOptions: {
      input: [
        "index.html",
        "examples/matter-aim.html",
        "examples/three-flag.html",
        "examples/three-runner.html",
      ],
    },
  },
});
