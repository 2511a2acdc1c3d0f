export type { Action } from "@/lib/contract/actions";
export { NotRunError, RequestError } from "./errors";
export { editNotice, whyNotRun } from "./messages";
export { type Call, type Context, type Grant, Sayso, type SaysoOptions } from "./sayso";
