export type { Action } from "@/lib/contract/actions";
export { passConsent } from "./consent";
export { NotRunError, RequestError } from "./errors";
export { editNotice, whyNotRun } from "./messages";
export { type Call, type Context, type Grant, type Reading, Sayso, type SaysoOptions } from "./sayso";
export { type Undone, undoAction, undoRun } from "./undo";
