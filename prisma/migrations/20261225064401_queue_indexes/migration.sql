-- CreateIndex
CREATE INDEX "Action_drawn_idx" ON "Action"("seq", "service", "id") WHERE ("drawRate" IS NOT NULL);

-- CreateIndex
CREATE INDEX "Action_persona_service_tool_settledAt_idx" ON "Action"("persona", "service", "tool", "settledAt") WHERE (decision = 'approve'::text);
