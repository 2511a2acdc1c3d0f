import {
  type UseMutationResult,
  type UseQueryResult,
  useMutation,
  useQuery,
  useQueryClient,
} from "@tanstack/react-query";
import type {
  ApiKey,
  CreatedKey,
  KeyChange,
  NewKey,
  NewUser,
  Person,
  PersonChange,
  Rotation,
} from "@/lib/contract/people";
import { api, path } from "./api";

type List = "users" | "keys";
type Mutation<Request, Reply = unknown> = UseMutationResult<Reply, Error, Request>;

function useList<Item>(list: List): UseQueryResult<Item[]> {
  return useQuery({ queryKey: [list], queryFn: async () => (await api<{ items: Item[] }>("GET", `/${list}`)).items });
}

/** Nothing is kept once its dialog has closed, since requests hold passwords and replies hold keys. */
function useListChange<Request, Reply>(
  list: List,
  send: (request: Request) => Promise<Reply>,
): Mutation<Request, Reply> {
  const client = useQueryClient();
  return useMutation({ mutationFn: send, onSuccess: () => client.invalidateQueries({ queryKey: [list] }), gcTime: 0 });
}

export function usePeople(): UseQueryResult<Person[]> {
  return useList("users");
}

export function useAddPerson(): Mutation<NewUser> {
  return useListChange("users", (person) => api("POST", "/users", person));
}

export function useChangePerson(id: string): Mutation<PersonChange> {
  return useListChange("users", (change) => api("PATCH", path`/users/${id}`, change));
}

export function useKeys(): UseQueryResult<ApiKey[]> {
  return useList("keys");
}

export function useCreateKey(): Mutation<NewKey, CreatedKey> {
  return useListChange("keys", (key) => api("POST", "/keys", key));
}

export function useChangeKey(id: string): Mutation<KeyChange> {
  return useListChange("keys", (change) => api("PATCH", path`/keys/${id}`, change));
}

export function useRotateKey(id: string): Mutation<Rotation, CreatedKey> {
  return useListChange("keys", (rotation) => api("POST", path`/keys/${id}/rotate`, rotation));
}

export function useRevokeKey(id: string): Mutation<void> {
  return useListChange("keys", () => api("DELETE", path`/keys/${id}`));
}
