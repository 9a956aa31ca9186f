export * from "./core/memory.js";
