import { defineConfig } from "vite";
import { VitePWA } from "vite-plugin-pwa";

export default defineConfig({
  // So that the files work in any folder of any site.
  base: "./",
  worker: { format: "es" },
  plugins: [
    VitePWA({
      registerType: "autoUpdate",
      injectRegister: "script-defer",
      workbox: { globPatterns: ["**/*.{html,css,js,svg,wasm}"], maximumFileSizeToCacheInBytes: 2 ** 26 },
      manifest: {
        name: "gridpuzzle",
        theme_color: "#1a56b8",
        icons: [{ src: "icon.svg", sizes: "any", type: "image/svg+xml" }],
      },
    }),
  ],
});
