import { signIn } from "./console";

const sessions = new Map();

/** Like `signIn`, but once a person and server: the form costs more than most tests. */
export async function visit(page, sayso, who, path) {
  const person = `${who} at ${sayso.url}`;
  if (sessions.has(person)) {
    await page.context().addCookies(sessions.get(person));
    await page.goto(sayso.url + path);
  } else {
    await signIn(page, sayso, who, path);
    sessions.set(person, await page.context().cookies());
  }
}
