-- CreateIndex
CREATE INDEX "Action_persona_seq_idx" ON "Action"("persona", "seq");

-- CreateIndex
CREATE INDEX "Action_agent_seq_idx" ON "Action"("agent", "seq");

-- CreateIndex
CREATE INDEX "Run_createdAt_id_idx" ON "Run"("createdAt", "id");
