import { conformance } from "./conformance";
import { driver as aiSdk } from "./drivers/ai-sdk";
import { driver as hook } from "./drivers/hook";
import { driver as langchain, graphDriver as langgraph } from "./drivers/langchain";
import { driver as mcp } from "./drivers/mcp";
import { driver as openaiAgents } from "./drivers/openai-agents";
import { driver as typescript } from "./drivers/typescript";

conformance([typescript, langchain, langgraph, openaiAgents, aiSdk, hook, mcp]);
