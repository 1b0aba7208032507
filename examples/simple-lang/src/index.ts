import "./generated";

export { SimpleLanguage } from "./language";
