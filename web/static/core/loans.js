// Keeps a camera or microphone sending for as long as it is lent, through sleeps and lost connections.
import { post } from "./actions.js";
import { stayAwake } from "./awake.js";

const RETRY_MS = 1000;
const WHY_NOT = {
  NotAllowedError: (part) => `This browser may not use its ${part}: allow that in its settings for this site.`,
  NotFoundError: (part) => `This device has no ${part}.`,
  NotReadableError: (part) => `Another program is using the ${part}.`,
};

export class Loan {
  // `open` resolves to the opened part. `changed` is called whenever `isOn` or `trouble` has.
  constructor(part, open, changed) {
    Object.assign(this, { part, open, changed, isOn: false, trouble: "" });
  }

  // The part is opened before the box is told, so that a refusal here leaves the table as it was.
  async take() {
    this.device?.close();
    this.device = await this.opened();
    await post("/lend", { part: this.part, on: true }).catch((error) => (this.drop(), Promise.reject(error)));
    this.resume();
  }

  async giveUp() {
    this.drop();
    await post("/lend", { part: this.part, on: false });
  }

  // For a page that finds that it is the chosen one.
  resume() {
    if (this.isOn) return;
    this.show(true, "");
    navigator.locks.request(this.part, () => this.keepSending()); // one tab at a time
  }

  drop(why = "") {
    this.device?.close();
    this.device = undefined;
    this.show(false, why);
  }

  async keepSending() {
    while (this.isOn) {
      const recovered = setTimeout(() => this.isOn && this.show(true, ""), 2 * RETRY_MS);
      try {
        if (this.device?.track.readyState !== "live") await this.reopen();
        await this.device?.run();
      } catch (error) {
        clearTimeout(recovered);
        if (!this.isOn) return;
        if ([401, 409].includes(error.status)) return this.drop(error.message);
        this.show(true, error.message);
        await new Promise((resolve) => setTimeout(resolve, RETRY_MS));
      }
    }
  }

  async reopen() {
    this.device?.close();
    this.device = undefined;
    this.device = await this.opened();
    if (!this.isOn) this.drop();
  }

  async opened() {
    try {
      return await this.open();
    } catch (error) {
      throw new Error(WHY_NOT[error.name]?.(this.part) ?? `The ${this.part} cannot be opened: ${error.message}`);
    }
  }

  show(isOn, trouble) {
    Object.assign(this, { isOn, trouble });
    stayAwake(this.part, isOn);
    this.changed();
  }
}
