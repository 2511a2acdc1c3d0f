-- DropIndex
DROP INDEX "MemoryItem_persona_kind_service_tool_idx";

-- AlterTable
ALTER TABLE "MemoryItem" DROP COLUMN "uses",
ADD COLUMN     "body" TEXT NOT NULL DEFAULT '{}',
ADD COLUMN     "note" TEXT,
ADD COLUMN     "revokedBy" TEXT,
ADD COLUMN     "seq" BIGSERIAL NOT NULL,
ADD COLUMN     "teaches" BOOLEAN NOT NULL DEFAULT false,
ADD COLUMN     "version" INTEGER NOT NULL DEFAULT 0;

-- AlterTable
ALTER TABLE "Persona" ADD COLUMN     "preset" TEXT NOT NULL DEFAULT 'balanced',
ADD COLUMN     "version" INTEGER NOT NULL DEFAULT 0;

-- CreateTable
CREATE TABLE "MemoryUse" (
    "itemId" TEXT NOT NULL,
    "shard" INTEGER NOT NULL,
    "count" INTEGER NOT NULL,
    "lastAt" TIMESTAMPTZ(3) NOT NULL,

    CONSTRAINT "MemoryUse_pkey" PRIMARY KEY ("itemId","shard")
);

-- CreateIndex
CREATE UNIQUE INDEX "MemoryItem_seq_key" ON "MemoryItem"("seq");

-- CreateIndex
CREATE INDEX "MemoryItem_persona_version_idx" ON "MemoryItem"("persona", "version");

-- CreateIndex
CREATE INDEX "MemoryItem_persona_kind_service_tool_seq_idx" ON "MemoryItem"("persona", "kind", "service", "tool", "seq");

-- CreateIndex
CREATE INDEX "MemoryItem_actionId_idx" ON "MemoryItem"("actionId");
