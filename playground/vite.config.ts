import { defineConfig } from "vite";

export default defineConfig({
  // Relative addresses, so that the site works from any folder of any server.
  base: "./",
  build: {
    target: "es2022",
    // three.js is one large piece, which only the cloth pages load.
    chunkSizeWarningLimit: 800,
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
