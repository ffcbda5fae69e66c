// A room's menu and its logo. Each way out first says what it would cost.

import { h } from "../dom.js";
import { confirmFirst, go, sheet, storageNotice } from "../frame.js";
import { languageSwitch } from "../language.js";
import { paceField, placesField } from "../preferences.js";
import { shareBox } from "../share.js";
import { wayBack } from "../way-back.js";
import { t } from "../words.js";
import { keepingRow } from "./keep.js";
import { costOfLeaving, costOfResigning, costOfStepping } from "./people.js";

/** @typedef {import("./state.js").State} State */

/** @param {import("./state.js").Setting} setting @param {() => State} current @param {import("./step.js").Actions} actions */
export function openMenu({ server, tv }, current, actions) {
  const { room, seats } = current();
  /** @param {string} label @param {string} question @param {() => void} act @param {(state: State) => string} cost */
  const careful = (label, question, act, cost) => {
    const onclick = () => {
      dialog.close();
      confirmFirst(question, label, act, cost(current()));
    };
    return h("button", { onclick }, label);
  };
  const mayResign = room.phase === "playing" && seats.length === 1 && !room.players[seats[0]]?.out;
  const buttons = [
    mayResign && careful(t("room.resign"), t("room.resignAsk"), actions.resign, costOfResigning),
    careful(t("room.leave"), t("room.leaveAsk"), actions.leave, costOfLeaving),
  ];
  /** @type {HTMLDialogElement} */
  const dialog = sheet(
    tv ? t("tv.title") : t("room.title", { code: room.code }),
    wayBack(),
    paceField(),
    placesField(),
    languageSwitch(),
    seats.length > 0 && keepingRow(server, room, actions, () => dialog.close()),
    seats.length > 0 && h("div", { class: "row" }, buttons),
    h(
      "details",
      {},
      h("summary", {}, t("room.watchLink")),
      shareBox(server, tv ? "tv" : `w/${room.code}`, t("room.watchLink")),
    ),
    storageNotice(),
  );
  /** @type {HTMLElement} */ (dialog.lastElementChild).focus({ preventScroll: true }); // a focused list would open on a phone
}

/** Stands in the way of a tap on the logo, during a game. @param {Event} event @param {State} state */
export function askBeforeGoingHome(event, state) {
  const cost = costOfStepping(state);
  if (!cost) return;
  event.preventDefault();
  confirmFirst(t("room.homeAsk"), t("room.home"), () => go(""), cost);
}
