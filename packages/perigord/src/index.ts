export * from "perigord/dsl";
export * from "perigord/runtime/authoring";
