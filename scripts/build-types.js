import { writeTypes } from "./client-types.js";

writeTypes("dist/types");
