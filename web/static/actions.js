export * from "./core/actions.js";
