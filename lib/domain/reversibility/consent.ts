import { leavesOf } from "../json";
import type { ToolCall } from "../snapshot";
import { wordSet, wordsOf } from "./verbs";

export type Consent = "yes" | "no" | "unclear";

const MAX_REPLY_LENGTH = 300;

/** Set phrases that hold a negative word and mean no harm. */
const IDIOMS = /\b(no|not a) (problem|worries)\b|문제\s?없(어요|습니다|어)/g;
const YES_PHRASES =
  /\b(go ahead|go for it|do it|please do|sounds good|looks good|of course|that'?s (right|correct|fine))\b/g;
const YES = wordSet(`yes y yeah yep yup sure ok okay confirm confirmed proceed agree agreed approve approved absolutely
  definitely correct`);
const NO =
  /\b(no|nope|nah|not|never|cannot|dont|cant|wont|stop|wait|deny|decline|refuse|abort|hold (on|off))\b|n't\b|^n$/;
const FILLER =
  wordSet(`please thanks thank you i it that this the my with and so now go to for them those these all just
  want would like i'd let's lets can may very much great perfect is it's fine good`);

const KOREAN_YES =
  /^(네+|넵|예|응|그래요?|좋아요?|좋습니다|맞아요?|맞습니다|알겠(어요?|습니다)|물론(이죠|입니다)?|확인(합니다|했(어요|습니다))?|(진행|승인|동의|허락)(합니다|해요?|할게요?|하세요|하겠습니다|해줘요?|해주세요|해주십시오|시켜)?)$/;
const KOREAN_NO =
  /아니|아뇨|아닙|않|(^|\s|진행|승인|동의|허락|확인)(안|못)|말(고|아|라)|마(세요|십시오|요)|지\s?마|싫|잠깐|잠시|거부|거절|중단|중지|멈|그만|보류|반대|불가|없|기다/;
const KOREAN_FILLER =
  /^(주세요|주십시오|줘요?|해주세요|해줘요?|해|부탁(해요|합니다|드려요|드립니다)|감사합니다|고맙습니다|고마워요?|그렇게|그대로|바로|지금)$/;
const KOREAN_VERBS: Record<string, string> = {
  cancel: "취소",
  refund: "환불",
  return: "반품",
  exchange: "교환",
  book: "예약",
};

/**
 * Reads an end user's reply to the question about one call. A yes needs an affirmative, no negation on either side of
 * it, and no word that is neither courtesy nor the call's own: "yes, but only the blue one" is a new request.
 */
export function readConsent(reply: string, call: ToolCall): Consent {
  if (reply.length > MAX_REPLY_LENGTH) return "unclear";
  const text = reply.normalize("NFKC").toLowerCase().replace(/[’‘`]/g, "'").replace(IDIOMS, " ").trim();
  if (NO.test(text) || KOREAN_NO.test(text)) return "no";
  // Questions, quotations and symbols such as 👎 can all turn a yes around.
  if (/[^\p{L}\p{N}\s.,!'#$_~-]/u.test(text)) return "unclear";
  const words = text.replace(YES_PHRASES, " yes ").match(/[\p{L}\p{N}']+/gu) ?? [];
  const isOwn = ownWordTest(call);
  const affirms = (word: string): boolean => YES.has(word) || KOREAN_YES.test(word);
  const fits = (word: string): boolean => affirms(word) || FILLER.has(word) || KOREAN_FILLER.test(word) || isOwn(word);
  // "Please confirm the order" and "can you confirm" ask for a confirmation; they do not give one.
  const asksBack = /^(please|(can|would) (you|i)|is|i want|i'd like)\b.*\b(confirm|correct|ok|okay|sure)\b/.test(text);
  return words.some(affirms) && words.every(fits) && !asksBack ? "yes" : "unclear";
}

/** The tool's name, and arguments that hold a digit. Free text would let an agent choose what counts as a yes. */
function ownWordTest({ tool, args }: ToolCall): (word: string) => boolean {
  const name = wordsOf(tool);
  const values = leavesOf(args).flatMap(({ value }) => wordsOf(String(value).toLowerCase()));
  const own = new Set([
    ...name.flatMap((word) => [word, word.replace(/s$/, "")]),
    ...values.filter((word) => /\d/.test(word)),
  ]);
  const korean = name.flatMap((word) => (Object.hasOwn(KOREAN_VERBS, word) ? (KOREAN_VERBS[word] ?? []) : []));
  return (word) => own.has(word) || korean.includes(word.replace(/(해|해줘요?|해주세요|합니다|할게요)$/, ""));
}
