import {
  apiKey,
  createdKey,
  keyChange,
  keyList,
  newKey,
  newUser,
  person,
  personChange,
  personList,
  rotation,
  user,
} from "@/lib/contract/people";
import { changeKey, revokeKey, rotateKey } from "@/lib/server/keys/change-key";
import { createKey } from "@/lib/server/keys/create-key";
import { listKeys } from "@/lib/server/keys/list-keys";
import { addUser } from "@/lib/server/people/add-user";
import { changeUser } from "@/lib/server/people/change-user";
import { listUsers } from "@/lib/server/people/list-users";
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
    method: "GET",
    path: "/api/v1/users",
    summary: "List people",
    access: "administer",
    reply: personList,
    handle: ({ app, actor }) => listUsers(app, actor),
  }),
  endpoint({
    method: "PATCH",
    path: "/api/v1/users/{id}",
    summary: "Change a person's role or services, reset their password, or disable them",
    access: "administer",
    body: personChange,
    reply: person,
    handle: ({ app, actor, params, body }) => changeUser(app, actor, params.id, body),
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
  endpoint({
    method: "GET",
    path: "/api/v1/keys",
    summary: "List keys, without their secrets",
    access: "administer",
    reply: keyList,
    handle: ({ app, actor }) => listKeys(app, actor),
  }),
  endpoint({
    method: "PATCH",
    path: "/api/v1/keys/{id}",
    summary: "Limit a key to services and personas",
    access: "administer",
    body: keyChange,
    reply: apiKey,
    handle: ({ app, actor, params, body }) => changeKey(app, actor, params.id, body),
  }),
  endpoint({
    method: "POST",
    path: "/api/v1/keys/{id}/rotate",
    summary: "Give a key a new secret, keeping its runs and budget",
    access: "administer",
    body: rotation,
    reply: createdKey,
    handle: ({ app, actor, params, body }) => rotateKey(app, actor, params.id, body),
  }),
  endpoint({
    method: "DELETE",
    path: "/api/v1/keys/{id}",
    summary: "Revoke a key for good",
    access: "administer",
    reply: apiKey,
    handle: ({ app, actor, params }) => revokeKey(app, actor, params.id),
  }),
];
