import { expect, test } from "vitest";
import { readConsent } from "./consent";

const call = { tool: "cancel_pending_order", args: { order_id: "#W51", reason: "later only" } };
const cases = {
  yes: [
    "yes",
    "Y",
    "Yes, please proceed.",
    "OK go ahead!",
    "No problem, do it",
    "Yes, cancel order #W51",
    "I confirm",
    "ＹＥＳ",
    "네",
    "네, 진행해 주세요.",
    "좋습니다",
    "동의합니다",
    "네 취소해 주세요",
    "예".normalize("NFD"),
  ],
  no: [
    "ok, but don't cancel",
    "ok, but don’t",
    "no, please wait",
    "do not proceed",
    "yes... actually no",
    "never approve",
    "아니요",
    "진행하지 마세요",
    "동의하지 않습니다",
    "승인 안 합니다",
    "안 좋아요",
    "네, 잠깐만요",
    "승인못해요",
  ],
  unclear: [
    "",
    "please",
    "please check my order",
    "yes?",
    "yes, but only the blue one",
    "yes if it is free",
    "yesterday",
    "Yes, cancel order #W52",
    "ok later",
    "ok 👎",
    "can you confirm",
    "please confirm the order",
    "yes, refund it",
    "확인해 주세요",
    "진행할까요",
    "예약",
    "네?",
    "네 환불해 주세요",
    `yes${" please".repeat(100)}`,
  ],
};

test.each(Object.entries(cases).flatMap(([answer, replies]) => replies.map((reply) => [reply, answer])))(
  "%j reads as %s",
  (reply, answer) => {
    expect(readConsent(reply, call)).toBe(answer);
  },
);
