import { buffer } from "node:stream/consumers";
import PostalMime from "postal-mime";
import { SMTPServer } from "smtp-server";

export const SMTP_PASSWORD = "the mail password";

/** A real SMTP server on loopback. It knows no address that starts with `gone`, and takes nothing while `busy`. */
export async function startSmtp(options) {
  const box = { mails: [], signIns: 0, busy: false };
  const refusal = (responseCode, words) => Object.assign(new Error(words), { responseCode });
  const server = new SMTPServer({
    allowInsecureAuth: true,
    disableReverseLookup: true,
    closeTimeout: 1,
    ...options,
    onAuth({ username, password }, _session, done) {
      box.signIns++;
      done(password === SMTP_PASSWORD ? null : new Error(`Wrong password ${password}`), { user: username });
    },
    onRcptTo: ({ address }, _session, done) =>
      done(box.busy ? refusal(451, "Try later") : address.startsWith("gone") ? refusal(550, "No such user") : null),
    async onData(stream, { envelope }, done) {
      const mail = await PostalMime.parse(await buffer(stream));
      box.mails.push({ ...mail, recipients: envelope.rcptTo.map(({ address }) => address) });
      done();
    },
  }).on("error", () => {});
  await new Promise((resolve) => server.listen(0, "127.0.0.1", resolve));
  return Object.assign(box, { port: server.server.address().port, close: () => server.close() });
}
