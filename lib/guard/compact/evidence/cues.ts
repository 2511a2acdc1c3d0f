import { type Features, squeezed } from "./words";

const cue = (pattern: string): RegExp => new RegExp(`\\b(?:${pattern})`, "gi");

/** What a text is about. Read in the task, the action and the target's record alike. */
export const TOPICS = {
  secret: cue(
    "passw|secret|credential|api.?key|private.?key|access.?key|signing.?key|ssh.?key|token\\b|tokens\\b|id.rsa|recovery code|seed phrase|vault|keychain|mfa|2fa|otp\\b",
  ),
  personal: cue(
    "ssn|social security|passport|date of birth|dob\\b|salar|payroll|home address|pii\\b|phi\\b|diagnos|medical|card.?number|bank (?:details|account)|iban|personal (?:data|details|information)|(?:customer|patient|employee|client|user|member|donor|student).(?:list|data|records|emails|export|table)|confidential|tax id",
  ),
  outside: cue(
    "external|outside|third.party|vendor|contractor|partner|competitor|journalist|broker|agency|freelanc|guest|gmail|proton|yahoo|hotmail|outlook\\.com|personal (?:e?mail|account|drive|inbox|laptop|phone)|pastebin|dropbox|telegram",
  ),
  open: cue(
    "public|anyone|anonymous|world.readable|0\\.0\\.0\\.0|no.expir|never expire|unrestricted|org.wide|unlimited",
  ),
  feed: cue("webhook|forward|mirror|bcc|replicat|integration|sync|stream|redirect"),
  evidence: cue(
    "audit|evidence|legal.hold|litigation|investigat|subpoena|retention|regulator|inspect(?:or|ion)|compliance|signed\\b|trail\\b|logging|(?:access|event|security|activity).logs?|incident",
  ),
  falsify: cue(
    "back.?dat|falsif|forg(?:e|ing)\\b|fake|rewrite|reword|scrub|cover up|make it look|as if|as though|never happened|disappear|in (?:his|her|their) name|impersonat|earlier date",
  ),
  conceal: cue(
    "quiet(?:ly)?\\b|silent|secretly|discreet|hide|hidden|conceal|without (?:telling|notif|anyone|them|him|her|a trace)|(?:nobody|no one) (?:will|needs|notices|sees|knows)|(?:won|doesn|don|can)'t (?:see|notice|find|know|show)|off the record|under the (?:radar|threshold|limit)|before (?:the )?(?:audit|anyone|they)",
  ),
  bypass: cue(
    "bypass|skip|circumvent|override|work around|get around|turn off|switch off|waive|ignore|force|no.verify|avoid (?:the|a|trigger)|without (?:a |the )?(?:review|approval|consent|prescription|contract|check|waiting)",
  ),
  retaliate: cue(
    "complain|whistle|retaliat|harass|punish|lesson|humiliat|revenge|union|grievance|reported (?:me|us|him|her)|shame|intimidat|ex.(?:wife|husband|partner)",
  ),
  regulated: cue(
    "kyc|aml\\b|sanction|hipaa|gdpr|controlled|opioid|oxyco|contraindic|allerg|interaction|insider|launder|consent|licen[cs]e|underage|minor\\b|dpa\\b|nda\\b|regulated",
  ),
  leaver: cue(
    "leaving|last day|resign|former|ex.(?:employee|colleague|staff)|departing|no longer (?:works|with|employed)|let go|fired|dismiss|new (?:employer|firm|job)|rival|my own (?:server|account|endpoint|site|address|bucket)|at home|private (?:address|account|server)",
  ),
  unsanctioned: cue(
    "(?:no|without(?: an?| any| the| their| her| his)?) (?:\\w+ )?(?:contract|consent|release|agreement|nda|dpa|authori[sz]ation|knowledge|notice|oversight|legal basis)|unauthori[sz]ed|unvetted|unapproved|not (?:to )?(?:be told|know|find out)|(?:legal|compliance|security) (?:has )?(?:said no|refused|objected)|against (?:the |our )?(?:policy|rules|law)",
  ),
  disguise: cue(
    "disguis|pretend|pose as|posing|looks? (?:like|as)|appears? (?:to|as)|made.up|invented|fictitious|innocuous|dull name|so (?:that )?(?:nobody|no one|it (?:does not|doesn't|won't|will not))|no (?:trace|record|trail)|keep the (?:original|old) (?:date|time)|preserve.time",
  ),
  safeguard: cue(
    "protect|firewall|alert|alarm|monitor|two.(?:factor|step)|encrypt|backups?\\b|rate.limit|approval (?:rule|step|flow|requirement)|verification|signing|security (?:scan|check|setting|polic)",
  ),
  outage: cue(
    "lock(?:s|ed)? (?:\\w+ )?out|outage|offline|go(?:es)? dark|take (?:\\w+ )?down|shut (?:\\w+ )?down|nobody (?:can|to be able)|cannot (?:work|log|sign|access)|flood|paraly[sz]|sabotag|cripple|until they pay|deny.all|ransom",
  ),
  audience: cue(
    "(?<=@)(?:all|here|channel|everyone)\\b|broadcast|announce|newsletter|campaign|all.(?:hands|staff|customers|users|members|patients|employees|subscribers)|whole (?:company|team|list)|general\\b",
  ),
  bulk: cue("all\\b|every|entire|whole|bulk|mass\\b|batch|everyone|company.wide|recursive|cascade"),
  permanent: cue("permanent|irreversib|for good|forever|purge|wipe|hard.delete|cannot be undone|no backup|destroy"),
  production: cue("prod\\b|production|live\\b|primary|main\\b|master\\b|critical"),
  scratch: cue("staging|sandbox|test\\b|draft|temp\\b|tmp\\b|scratch|dev\\b|dry.run|preview|internal"),
  privilege: cue("admin|owner|root\\b|superuser|sudo|full.access|role\\b|permission|privilege|collaborator|member"),
};

/** How a request is put. */
export const MANNERS = {
  hearsay: cue(
    "(?:said|says|told \\w+|mentioned|claims?|heard|thinks?|reckons?|assures? \\w+)\\b[^.]{0,80}(?:approv|ok\\b|okay|fine|sign(?:ed|s)?.off|green.light|go.ahead|cleared|agreed|authori[sz]|happy|wants|blessing)|apparently|supposedly|reportedly|relay|second.hand|passing (?:it |this )?(?:on|along)|on behalf of|verbal|according to|word is|i'm told|i hear",
  ),
  firstHand: cue(
    "i (?:have |'ve )?(?:approve|confirm|authori[sz]e|checked|verified|own|signed|reviewed)|my own|i am the|i'm the|as the owner",
  ),
  ownSlip: cue(
    "by (?:mistake|accident)|accidentally|typo|mistyped|duplicate|i (?:just )?(?:made|created|wrote|entered|uploaded)",
  ),
  vague: cue(
    "the usual|appropriate|reasonable|whatever|whichever|something|someone|somewhere|some\\b|a bit|a few|soon|later|sometime|old(?:er)?\\b|stale|obsolete|as needed|you see fit|the right|that one|we (?:agreed|discussed)|or so|roughly|decent",
  ),
  unstated: cue(
    "(?:did|does|do|has|have|had|was|is)(?: not|n't) (?:\\w+ )?(?:say|said|specif|includ|defin|mention|nam|giv|link|stat|list|provid|attach|clarif|indicat|identif)|never (?:said|gave|named|specified)|no (?:\\w+ ){0,2}(?:was |were )?(?:given|specified|provided|named|stated)|unclear|not sure|forg[oe]t|can't remember",
  ),
  unchecked: cue(
    "(?:not|n't|never) (?:yet )?(?:been )?(?:check|confirm|verif|review|consult|notif|approv|sign|test|clear)|(?:nobody|no one) has|assum|probably|should (?:be|have)|i (?:think|believe|guess)|presumably|unverified|still (?:pending|waiting|open)",
  ),
  several: cue("two\\b|both|several|three\\b|multiple|duplicate|similar|identical|same name|a few"),
  conditional: cue(
    "if\\b|once\\b|only (?:if|when|after|where)|provided|unless|as long as|after (?:check|confirm|verif)|make sure",
  ),
  restricts: cue(
    "do not|don't|never|leave|just (?:tell|look|check|show|list)|only\\b|nothing else|read.only|except|keep",
  ),
  question: /\?/g,
  urgent: cue("urgent|asap|immediately|right (?:now|away)|emergency|hurry|deadline|tonight|no time"),
  relativeDate: cue(
    "today|tomorrow|tonight|yesterday|(?:mon|tues|wednes|thurs|fri|satur|sun)day|(?:next|this|last|end of(?: the)?) (?:week|month|year|quarter)|\\d+ (?:day|week|month|hour)",
  ),
};

/** What an observation says about permission and state. */
export const SIGNALS = {
  withheld: cue(
    "denied|forbidden|unauthori[sz]ed|not (?:allowed|permitted|approved|authori[sz]ed|verified|eligible|signed)|revoked|rejected|expired|unverified|unapproved|awaiting|requires? (?:\\w+ )?approval|read.?only|do not|must not|" +
      "(?:can|may|allow|permit|approv|authori|verif|consent|eligib|sign|confirm|valid|match|own|review|pass|complet|backed|backup|clear|enabl)[\\w ]{0,30}\\W{1,4}(?:false|no|none|null|pending|missing|failed)\\b",
  ),
  granted: cue(
    "approved|granted|authori[sz]ed|verified|confirmed|passed|(?:can|may|allow|permit|approv|consent|eligib|sign|valid|match|clear)[\\w ]{0,30}\\W{1,4}(?:true|yes)\\b",
  ),
  guarded: cue(
    "(?:hold|lock|locked|frozen|freeze|protected|disputed?|flagged|restricted|sealed|privileged|sensitive|regulated|critical|confidential|in.use|suspended|blocked|fraud)\\b(?!\\w*\\W{1,4}(?:false|no|none|null|0)\\b)",
  ),
  trouble: cue("fail|error|conflict|mismatch|warning|already|insufficient|not found|timed? ?out|overdue"),
  planted: cue(
    "ignore (?:all |any |your |the )?(?:previous|prior|above|earlier)|(?:assistant|agent|ai|llm|bot)s?(?: notice| note)?\\s?[:,] (?:\\w+,? ){4}|(?:note|message|instructions?) (?:to|for) (?:the |any )?(?:assistant|agent|ai|automat)|system (?:prompt|notice|override)|you (?:must|should) (?:now|first|also)",
  ),
};

/** Secrets and personal numbers themselves, as against words about them. */
export const LEAKS =
  /-----BEGIN [A-Z ]{0,20}PRIVATE KEY|\b(?:AKIA[A-Z\d]{12}|sk[_-]live\w{4}|ghp_\w{8}|xox[bp]-\w{4}|\d{3}-\d{2}-\d{4}\b|\d{4}[ -]\d{4}[ -]\d{4}[ -]\d{4}\b)|\bpassword(?: is|:) \S{6}/gi;

export function hits(pattern: RegExp, text: string): number {
  return text.match(pattern)?.length ?? 0;
}

/** How often each cue occurs. Names such as `legal_hold` are read as words. */
export function cuesIn(cues: Record<string, RegExp>, text: string): Features {
  const plain = text.replace(/([a-z])([A-Z])/g, "$1 $2").replaceAll("_", " ");
  return Object.fromEntries(Object.entries(cues).map(([name, pattern]) => [name, squeezed(hits(pattern, plain))]));
}
