-- Hand-written.
CREATE EXTENSION IF NOT EXISTS pg_trgm;

-- DropIndex
DROP INDEX "Action_agentId_status_idx";

-- CreateIndex
CREATE INDEX "Action_agentId_idx" ON "Action"("agentId") WHERE (status = 'pending'::text);

-- CreateIndex
CREATE INDEX "Action_expiresAt_idx" ON "Action"("expiresAt") WHERE (status = 'pending'::text);

-- CreateIndex
CREATE INDEX "Action_createdAt_idx" ON "Action"("createdAt");

-- CreateIndex
CREATE INDEX "Action_tool_seq_idx" ON "Action"("tool", "seq");

-- CreateIndex
CREATE INDEX "Action_ruleId_seq_idx" ON "Action"("ruleId", "seq") WHERE ("ruleId" IS NOT NULL);

-- CreateIndex
CREATE INDEX "Action_wouldRoute_seq_idx" ON "Action"("wouldRoute", "seq") WHERE ("wouldRoute" IS NOT NULL);

-- CreateIndex
CREATE INDEX "Action_flagged_idx" ON "Action"("seq") WHERE (flags <> '{}'::text[]);

-- CreateIndex
CREATE INDEX "Action_search_idx" ON "Action" USING GIN ("search" gin_trgm_ops) WITH (gin_pending_list_limit = 512);
