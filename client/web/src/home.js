// The home page.
import "./main.js";

export { chooseCards } from "./home/choose.js";
export { homePage } from "./home/home.js";
