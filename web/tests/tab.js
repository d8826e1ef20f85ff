// One tab of the page under Puppeteer, which drives Firefox as well as Chromium.

import assert from "node:assert/strict";
import { readTable } from "./in-page.js";

/** Elements go by their ids. */
export class Tab {
  constructor(page) {
    this.page = page;
  }

  async press(...ids) {
    for (const id of ids) {
      const target = await this.page.waitForSelector(`#${id}:not([aria-disabled="true"])`, { visible: true });
      await target.click();
    }
  }

  text(id) {
    return this.page.$eval(`#${id}`, (element) => element.textContent);
  }

  texts(selector) {
    return this.page.$$eval(selector, (elements) => elements.map((element) => element.textContent).sort());
  }

  async shows(id, pattern) {
    const matches = (id, source) => {
      const element = document.getElementById(id);
      return element?.checkVisibility() && new RegExp(source).test(element.textContent);
    };
    await this.page.waitForFunction(matches, { polling: 30 }, id, pattern.source).catch(async () => {
      assert.fail(`#${id} shows "${await this.text(id)}", not ${pattern}; notice: "${await this.text("notice-text")}"`);
    });
  }

  async assertInView(...ids) {
    for (const id of ids) {
      const { top, bottom, height } = await this.page.$eval(`#${id}`, (view) => view.getBoundingClientRect().toJSON());
      assert.ok(height > 0 && top >= 0 && bottom <= this.page.viewport().height, `#${id} is from ${top} to ${bottom}`);
    }
  }

  board() {
    return this.page.evaluate(readTable);
  }

  async type(id, text) {
    const type = (field, value) => Object.assign(field, { value }).dispatchEvent(new Event("input"));
    await this.page.$eval(`#${id}`, type, text);
  }

  /** Taps the editor's keys for all but the last cell, which fills itself. */
  async tapIn(written) {
    const cells = written.split(/[ /]/).slice(0, -1);
    await this.press(...cells.map((cell) => (cell === "0" ? "key-blank" : `keypad :nth-child(${cell})`)));
  }

  /** Gives a file input the image that one of the functions in drawings.js makes. */
  async chooseImage(id, drawing, argument) {
    const choose = (input, png) => {
      const files = new DataTransfer();
      files.items.add(new File([Uint8Array.from(atob(png), (byte) => byte.charCodeAt(0))], "shot.png"));
      input.files = files.files;
      input.dispatchEvent(new Event("change"));
    };
    await this.page.$eval(`#${id}`, choose, await this.page.evaluate(drawing, argument));
  }

  /** Plays the hints until the lesson's title is another. Gives the number of moves. */
  async finishStage() {
    const title = await this.text("lesson-title");
    let moves = 0;
    for (; (await this.text("lesson-title")) === title; moves++) {
      await this.page.focus("#board");
      await this.page.keyboard.press("h");
      await this.shows("message", /in this stage/);
      const [, way] = /(up|down|left|right)\./.exec(await this.text("message"));
      await this.page.keyboard.press(`Arrow${way[0].toUpperCase()}${way.slice(1)}`);
    }
    return moves;
  }
}
