-- AlterTable
ALTER TABLE "RunAccount" ADD COLUMN     "toppedUp" BIGINT NOT NULL DEFAULT 0;

-- CreateTable
CREATE TABLE "DayAccount" (
    "id" TEXT NOT NULL,
    "used" BIGINT NOT NULL DEFAULT 0,

    CONSTRAINT "DayAccount_pkey" PRIMARY KEY ("id")
);

-- CreateTable
CREATE TABLE "LedgerEntry" (
    "actionId" TEXT NOT NULL,
    "accountId" TEXT NOT NULL,
    "dayId" TEXT NOT NULL,
    "at" TIMESTAMPTZ(3) NOT NULL,
    "state" TEXT NOT NULL,
    "held" BIGINT NOT NULL,
    "exposure" BIGINT NOT NULL DEFAULT 0,
    "inDay" BOOLEAN NOT NULL DEFAULT true,
    "changedAt" TIMESTAMPTZ(3),
    "changedBy" TEXT,
    "note" TEXT,

    CONSTRAINT "LedgerEntry_pkey" PRIMARY KEY ("actionId")
);

-- CreateTable
CREATE TABLE "TopUp" (
    "id" TEXT NOT NULL,
    "accountId" TEXT NOT NULL,
    "dayId" TEXT,
    "amount" BIGINT NOT NULL,
    "by" TEXT NOT NULL,
    "reason" TEXT NOT NULL,
    "at" TIMESTAMPTZ(3) NOT NULL,

    CONSTRAINT "TopUp_pkey" PRIMARY KEY ("id")
);

-- CreateIndex
CREATE INDEX "LedgerEntry_accountId_idx" ON "LedgerEntry"("accountId");

-- CreateIndex
CREATE INDEX "LedgerEntry_dayId_inDay_at_idx" ON "LedgerEntry"("dayId", "inDay", "at");

-- CreateIndex
CREATE INDEX "TopUp_accountId_idx" ON "TopUp"("accountId");

-- CreateIndex
CREATE INDEX "TopUp_dayId_at_idx" ON "TopUp"("dayId", "at");

-- AddForeignKey
ALTER TABLE "LedgerEntry" ADD CONSTRAINT "LedgerEntry_accountId_fkey" FOREIGN KEY ("accountId") REFERENCES "RunAccount"("id") ON DELETE CASCADE ON UPDATE CASCADE;
