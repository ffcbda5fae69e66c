// Makes this screen the table: it opens a room and watches, while everybody plays on their own phone.
import { h } from "../dom.js";
import { attempts, go, sheet } from "../frame.js";
import { asMe } from "../identity.js";
import { kept } from "../storage.js";
import { settle } from "../taps.js";
import { t } from "../words.js";

/** @param {Options} options */
export function offerTable(options) {
  const { alert, attempt } = attempts();
  const buttons = [2, 3, 4, 5, 6].map((seats) => {
    const onclick = attempt(async () => {
      const { code } = await asMe("rooms", { body: { ...options, seats } });
      kept.set("table", code); // so that its line in a list leads back to watching, and not to a seat
      go(`w/${code}`);
    });
    return h("button", { onclick, autofocus: seats === options.seats }, t("options.players", { count: seats }));
  });
  sheet(t("options.seats"), h("p", {}, t("start.tableHow")), settle(h("div", { class: "row" }, buttons)), alert);
}
