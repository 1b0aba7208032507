/** A step of Perigord's own build: `node lower-runtime.js packages/runtime`. */
import { lowerRuntime } from "./generator";

lowerRuntime(process.argv[2]);
