-- CreateTable
CREATE TABLE "Run" (
    "id" TEXT NOT NULL,
    "agentId" TEXT NOT NULL,
    "name" TEXT NOT NULL,
    "foundWrong" BOOLEAN NOT NULL DEFAULT false,
    "createdAt" TIMESTAMPTZ(3) NOT NULL,
    "lastAt" TIMESTAMPTZ(3) NOT NULL,

    CONSTRAINT "Run_pkey" PRIMARY KEY ("id")
);

-- CreateTable
CREATE TABLE "Action" (
    "id" TEXT NOT NULL,
    "seq" BIGSERIAL NOT NULL,
    "createdAt" TIMESTAMPTZ(3) NOT NULL,
    "agentId" TEXT NOT NULL,
    "agent" TEXT NOT NULL,
    "service" TEXT NOT NULL,
    "persona" TEXT NOT NULL,
    "runId" TEXT NOT NULL,
    "accountId" TEXT NOT NULL,
    "tool" TEXT NOT NULL,
    "idempotencyKey" TEXT,
    "requestDigest" TEXT,
    "reopensId" TEXT,
    "args" TEXT NOT NULL,
    "digest" TEXT NOT NULL,
    "proposedArgs" TEXT,
    "context" TEXT NOT NULL,
    "verdict" TEXT NOT NULL,
    "search" TEXT NOT NULL,
    "route" TEXT NOT NULL,
    "wouldRoute" TEXT,
    "cause" TEXT NOT NULL,
    "tauDecides" BOOLEAN NOT NULL,
    "mutates" BOOLEAN NOT NULL,
    "q" DOUBLE PRECISION,
    "tau" DOUBLE PRECISION NOT NULL,
    "trigger" TEXT,
    "model" TEXT,
    "runState" TEXT,
    "ruleId" TEXT,
    "drawRate" DOUBLE PRECISION,
    "stake" BIGINT,
    "loss" BIGINT NOT NULL,
    "charge" BIGINT NOT NULL,
    "status" TEXT NOT NULL,
    "expiresAt" TIMESTAMPTZ(3) NOT NULL,
    "openedAt" TIMESTAMPTZ(3),
    "settledAt" TIMESTAMPTZ(3),
    "approvers" INTEGER NOT NULL DEFAULT 1,
    "endorsedById" TEXT,
    "endorsedBy" TEXT,
    "decision" TEXT,
    "decidedById" TEXT,
    "decidedBy" TEXT,
    "note" TEXT,
    "attempt" TEXT,
    "redeemedAt" TIMESTAMPTZ(3),
    "step" TEXT,
    "outcomeOk" BOOLEAN,
    "outcomeAt" TIMESTAMPTZ(3),
    "outcomeReceipt" TEXT,
    "flags" TEXT[] DEFAULT ARRAY[]::TEXT[],

    CONSTRAINT "Action_pkey" PRIMARY KEY ("id")
);

-- CreateTable
CREATE TABLE "Event" (
    "id" BIGSERIAL NOT NULL,
    "at" TIMESTAMPTZ(3) NOT NULL,
    "type" TEXT NOT NULL,
    "actorId" TEXT NOT NULL,
    "actor" TEXT NOT NULL,
    "service" TEXT,
    "actionId" TEXT,
    "data" TEXT NOT NULL,

    CONSTRAINT "Event_pkey" PRIMARY KEY ("id")
);

-- CreateTable
CREATE TABLE "Persona" (
    "name" TEXT NOT NULL,
    "createdAt" TIMESTAMPTZ(3) NOT NULL DEFAULT CURRENT_TIMESTAMP,

    CONSTRAINT "Persona_pkey" PRIMARY KEY ("name")
);

-- CreateTable
CREATE TABLE "MemoryItem" (
    "id" TEXT NOT NULL,
    "persona" TEXT NOT NULL,
    "kind" TEXT NOT NULL,
    "effect" TEXT,
    "service" TEXT,
    "tool" TEXT,
    "digest" TEXT,
    "text" TEXT NOT NULL,
    "actionId" TEXT,
    "runId" TEXT,
    "ownerId" TEXT NOT NULL,
    "owner" TEXT NOT NULL,
    "uses" INTEGER NOT NULL DEFAULT 0,
    "createdAt" TIMESTAMPTZ(3) NOT NULL DEFAULT CURRENT_TIMESTAMP,
    "expiresAt" TIMESTAMPTZ(3),
    "revokedAt" TIMESTAMPTZ(3),

    CONSTRAINT "MemoryItem_pkey" PRIMARY KEY ("id")
);

-- CreateTable
CREATE TABLE "User" (
    "id" TEXT NOT NULL,
    "email" TEXT NOT NULL,
    "role" TEXT NOT NULL,
    "passwordHash" TEXT,
    "services" TEXT[] DEFAULT ARRAY[]::TEXT[],
    "sessionVersion" INTEGER NOT NULL DEFAULT 0,
    "createdAt" TIMESTAMPTZ(3) NOT NULL DEFAULT CURRENT_TIMESTAMP,
    "disabledAt" TIMESTAMPTZ(3),

    CONSTRAINT "User_pkey" PRIMARY KEY ("id")
);

-- CreateTable
CREATE TABLE "ApiKey" (
    "id" TEXT NOT NULL,
    "name" TEXT NOT NULL,
    "role" TEXT NOT NULL,
    "hash" TEXT NOT NULL,
    "hint" TEXT NOT NULL,
    "previousHash" TEXT,
    "previousExpiresAt" TIMESTAMPTZ(3),
    "services" TEXT[] DEFAULT ARRAY[]::TEXT[],
    "personas" TEXT[] DEFAULT ARRAY[]::TEXT[],
    "persona" TEXT NOT NULL DEFAULT 'default',
    "createdAt" TIMESTAMPTZ(3) NOT NULL DEFAULT CURRENT_TIMESTAMP,
    "revokedAt" TIMESTAMPTZ(3),

    CONSTRAINT "ApiKey_pkey" PRIMARY KEY ("id")
);

-- CreateTable
CREATE TABLE "RunAccount" (
    "id" TEXT NOT NULL,
    "runId" TEXT NOT NULL,
    "service" TEXT NOT NULL,
    "shadow" BOOLEAN NOT NULL,
    "limit" BIGINT NOT NULL,
    "used" BIGINT NOT NULL DEFAULT 0,
    "enforced" BOOLEAN NOT NULL,

    CONSTRAINT "RunAccount_pkey" PRIMARY KEY ("id")
);

-- CreateTable
CREATE TABLE "Setting" (
    "name" TEXT NOT NULL,
    "value" TEXT NOT NULL,

    CONSTRAINT "Setting_pkey" PRIMARY KEY ("name")
);

-- CreateTable
CREATE TABLE "Service" (
    "name" TEXT NOT NULL,
    "version" INTEGER NOT NULL DEFAULT 1,
    "settings" JSONB NOT NULL DEFAULT '{}',
    "ontology" TEXT NOT NULL DEFAULT '',
    "createdAt" TIMESTAMPTZ(3) NOT NULL DEFAULT CURRENT_TIMESTAMP,

    CONSTRAINT "Service_pkey" PRIMARY KEY ("name")
);

-- CreateTable
CREATE TABLE "ServiceVersion" (
    "service" TEXT NOT NULL,
    "version" INTEGER NOT NULL,
    "settings" JSONB NOT NULL,
    "ontology" TEXT NOT NULL,
    "by" TEXT NOT NULL,
    "at" TIMESTAMPTZ(3) NOT NULL DEFAULT CURRENT_TIMESTAMP,

    CONSTRAINT "ServiceVersion_pkey" PRIMARY KEY ("service","version")
);

-- CreateIndex
CREATE UNIQUE INDEX "Action_seq_key" ON "Action"("seq");

-- CreateIndex
CREATE UNIQUE INDEX "Action_reopensId_key" ON "Action"("reopensId");

-- CreateIndex
CREATE INDEX "Action_runId_seq_idx" ON "Action"("runId", "seq");

-- CreateIndex
CREATE INDEX "Action_status_seq_idx" ON "Action"("status", "seq");

-- CreateIndex
CREATE INDEX "Action_agentId_status_idx" ON "Action"("agentId", "status");

-- CreateIndex
CREATE INDEX "Action_service_seq_idx" ON "Action"("service", "seq");

-- CreateIndex
CREATE UNIQUE INDEX "Action_agentId_idempotencyKey_key" ON "Action"("agentId", "idempotencyKey");

-- CreateIndex
CREATE INDEX "Event_actionId_idx" ON "Event"("actionId");

-- CreateIndex
CREATE INDEX "MemoryItem_persona_kind_service_tool_idx" ON "MemoryItem"("persona", "kind", "service", "tool");

-- CreateIndex
CREATE INDEX "MemoryItem_runId_idx" ON "MemoryItem"("runId");

-- CreateIndex
CREATE UNIQUE INDEX "User_email_key" ON "User"("email");

-- CreateIndex
CREATE UNIQUE INDEX "ApiKey_hash_key" ON "ApiKey"("hash");

-- CreateIndex
CREATE UNIQUE INDEX "ApiKey_previousHash_key" ON "ApiKey"("previousHash");

-- CreateIndex
CREATE INDEX "RunAccount_runId_idx" ON "RunAccount"("runId");

-- AddForeignKey
ALTER TABLE "Action" ADD CONSTRAINT "Action_runId_fkey" FOREIGN KEY ("runId") REFERENCES "Run"("id") ON DELETE RESTRICT ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "Action" ADD CONSTRAINT "Action_accountId_fkey" FOREIGN KEY ("accountId") REFERENCES "RunAccount"("id") ON DELETE RESTRICT ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "MemoryItem" ADD CONSTRAINT "MemoryItem_persona_fkey" FOREIGN KEY ("persona") REFERENCES "Persona"("name") ON DELETE RESTRICT ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "ServiceVersion" ADD CONSTRAINT "ServiceVersion_service_fkey" FOREIGN KEY ("service") REFERENCES "Service"("name") ON DELETE RESTRICT ON UPDATE CASCADE;
