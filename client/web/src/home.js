// The home page.
import "./main.js";

export { chooseCards, offerToKeep } from "./home/choose.js";
export { homePage } from "./home/home.js";
