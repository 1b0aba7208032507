export * from "./instructions";
export * from "./operators";
