export * from "./core/buzzer.js";
