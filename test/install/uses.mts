/** Type-checked and run as an ES module, in a project that has installed the package. */
import { createRequire } from "node:module";
import { addExact, asInt, Node, Specialization } from "perigord";
import { generate } from "perigord/dsl-processor";
import { perigord as esbuildPlugin } from "perigord/esbuild";
import { testNode } from "perigord/testing";
import { launch } from "perigord/tools";
import { perigord as vitePlugin } from "perigord/vite";

const required = createRequire(import.meta.url)("perigord");
const functions = [Specialization, generate, testNode, launch, esbuildPlugin, vitePlugin];
const sum: number = addExact(asInt(40), asInt(2));
console.log(sum, required.Node === Node, new Set(functions.map((each) => typeof each)));
