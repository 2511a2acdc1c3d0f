/** The client's entry points: each file in dist/, and its source. */
export const CLIENT_ENTRIES = {
  client: "lib/client/index.ts",
  langchain: "lib/client/adapters/langchain.ts",
  "openai-agents": "lib/client/adapters/openai-agents.ts",
  "ai-sdk": "lib/client/adapters/ai-sdk.ts",
};
