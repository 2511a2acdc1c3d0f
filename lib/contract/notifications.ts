import { z } from "zod";
import { foldedName, storableText } from "./fields";
import { LIMITS } from "./limits";

export const DESTINATION_KINDS = ["slack", "mail", "webhook"] as const;
export type DestinationKind = (typeof DESTINATION_KINDS)[number];

const token = (pattern: RegExp, message: string): z.ZodString => z.string().trim().max(500).regex(pattern, message);
// Narrower than a person's address, since a comma or a bracket would start another address in a header.
const mailbox = token(/^[\w.!#$%&'*+/=?^`{|}~-]+@[a-z\d.-]+$/i, "must be one plain e-mail address");

const webhookTarget = z.strictObject({
  kind: z.literal("webhook"),
  url: z
    .url({ protocol: /^https?$/, error: "must be an http or https address", abort: true })
    .max(2_000)
    .refine((url) => !new URL(url).username && !new URL(url).password, "must not hold a user name or password"),
  secret: token(
    /^whsec_(?:[A-Za-z\d+/]{4}){8,21}(?:[A-Za-z\d+/]{2}==|[A-Za-z\d+/]{3}=)?$/,
    "must be whsec_ and 24 to 64 random bytes in base64",
  ),
});
export type WebhookTarget = z.output<typeof webhookTarget>;

const slackTarget = z.strictObject({
  kind: z.literal("slack"),
  channel: token(/^#?[^\s#<>\p{C}]+$/u, "must be a channel's id or name"),
  botToken: token(/^xoxb-[\w-]+$/, "must be a bot token, which starts with xoxb-"),
  /** How a click reaches Sayso. With `none`, the message only links to the console. */
  buttons: z.enum(["socket", "callback", "none"]),
  appToken: token(/^xapp-[\w-]+$/, "must be an app-level token, which starts with xapp-").optional(),
  signingSecret: token(/^[!-~]{16,}$/, "must be the app's signing secret").optional(),
});
export type SlackTarget = z.output<typeof slackTarget>;

const mailTarget = z.strictObject({
  kind: z.literal("mail"),
  host: token(/^([\w.-]+|[\da-f]*:[\da-f]*:[\da-f:.]*)$/i, "must be a host name or an IP address, without a port"),
  port: z.int().min(1).max(65_535),
  security: z.enum(["starttls", "tls", "none"]),
  /** Empty for a server that takes mail without signing in. */
  user: storableText(200).trim().optional(),
  password: storableText(1_000).optional(),
  from: mailbox,
  to: z.array(mailbox).min(1, "must name at least one address").max(50),
});
export type MailTarget = z.output<typeof mailTarget>;

export const target = z.discriminatedUnion("kind", [
  slackTarget
    .refine(({ buttons, appToken }) => buttons !== "socket" || appToken, {
      path: ["appToken"],
      error: "is required for Socket Mode",
    })
    .refine(({ buttons, signingSecret }) => buttons !== "callback" || signingSecret, {
      path: ["signingSecret"],
      error: "is required for callbacks",
    }),
  mailTarget.refine(({ user, password }) => !user || password, {
    path: ["password"],
    error: "is required with a user name, and again when the server or the user changes",
  }),
  webhookTarget,
]);
export type Target = z.output<typeof target>;

/** A target without its credentials. A webhook's path may be one. */
const shownTarget = z.discriminatedUnion("kind", [
  slackTarget.pick({ kind: true, channel: true, buttons: true }),
  mailTarget.omit({ password: true }),
  webhookTarget.pick({ kind: true }).extend({ origin: z.string() }),
]);
export type ShownTarget = z.output<typeof shownTarget>;

const delay = z.int().min(1).max(LIMITS.expiresInSeconds).nullable();
const settings = z.strictObject({
  name: storableText(100).trim().min(1),
  services: z.array(foldedName).max(1_000).describe("Empty means all"),
  remindAfter: delay.describe("Seconds until one reminder"),
  escalateAfter: delay.describe("Makes it a second group, which hears only of Asks that have waited so many seconds"),
  enabled: z.boolean(),
});

export const newDestination = settings.partial().required({ name: true }).extend({ target });
export type NewDestination = z.output<typeof newDestination>;

/** What is left out is kept, credentials included. */
export const destinationChange = settings
  .extend({
    version: z.int(),
    target: z.discriminatedUnion("kind", [
      slackTarget.partial().extend({ kind: slackTarget.shape.kind }),
      mailTarget.partial().extend({ kind: mailTarget.shape.kind }),
      webhookTarget.partial().extend({ kind: webhookTarget.shape.kind }),
    ]),
  })
  .partial();
export type DestinationChange = z.output<typeof destinationChange>;

export const destination = settings.extend({ id: z.string(), version: z.int(), target: shownTarget });
export type Destination = z.output<typeof destination>;

export const destinationStatus = destination.extend({
  /** Its latest try. */
  last: z.object({ at: z.string(), error: z.string().nullable() }).nullable(),
  /** Deliveries that are due and not yet sent. */
  waiting: z.int(),
  /** Why the server that answered has no Socket Mode connection. */
  socketProblem: z.string().nullable(),
});
export type DestinationStatus = z.output<typeof destinationStatus>;

export const destinationList = z.object({ items: z.array(destinationStatus), slackCallbackUrl: z.string() });
export type DestinationList = z.output<typeof destinationList>;

/** An `update` redraws a Slack message whose Ask still waits. */
export const DELIVERY_EVENTS = ["ask", "reminder", "escalation", "update", "close", "test"] as const;
export type DeliveryEvent = (typeof DELIVERY_EVENTS)[number];

export const delivery = z.object({
  id: z.string(),
  destination: z.object({ id: z.string(), name: z.string() }),
  action: z.object({ id: z.string(), service: z.string(), tool: z.string() }).nullable(),
  event: z.enum(DELIVERY_EVENTS),
  state: z.enum(["queued", "sent", "failed", "skipped"]),
  at: z.string(),
  attempts: z.int(),
  error: z.string().nullable(),
});
export type Delivery = z.output<typeof delivery>;

export const deliveryQuery = z.object({
  problems: z.stringbool().optional(),
  cursor: z
    .string()
    .regex(/^\d{1,13}_[\w-]+$/, "must be the `next` of an earlier page")
    .optional(),
});
export type DeliveryQuery = z.output<typeof deliveryQuery>;

export const deliveryPage = z.object({ items: z.array(delivery), next: z.string().nullable() });
export type DeliveryPage = z.output<typeof deliveryPage>;

export const slackMemberChange = z.strictObject({
  memberId: z
    .string()
    .trim()
    .toUpperCase()
    .regex(/^[UW][A-Z\d]{2,30}$/, "must be a Slack member ID, such as U024BE7LH")
    .nullable(),
});

export const slackMember = z.object({ userId: z.string(), email: z.string(), memberId: z.string().nullable() });
export type SlackMember = z.output<typeof slackMember>;

export const slackMemberList = z.object({ items: z.array(slackMember) });
