import { createdKey, newKey, newUser, user } from "@/lib/contract/people";
import { createKey } from "@/lib/server/keys/create-key";
import { addUser } from "@/lib/server/people/add-user";
import { endpoint } from "../endpoint";

export const peopleEndpoints = [
  endpoint({
    method: "POST",
    path: "/api/v1/users",
    summary: "Add a person who can sign in",
    access: "administer",
    body: newUser,
    reply: user,
    handle: ({ app, actor, body }) => addUser(app, actor, body),
  }),
  endpoint({
    method: "POST",
    path: "/api/v1/keys",
    summary: "Create a key",
    access: "administer",
    body: newKey,
    reply: createdKey,
    handle: ({ app, actor, body }) => createKey(app, actor, body),
  }),
];
