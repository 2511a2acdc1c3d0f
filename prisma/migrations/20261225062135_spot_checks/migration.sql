-- AlterTable
ALTER TABLE "Service" ADD COLUMN     "calibration" TEXT,
ADD COLUMN     "calibrationVersion" INTEGER NOT NULL DEFAULT 0;

-- CreateTable
CREATE TABLE "SpotCheck" (
    "actionId" TEXT NOT NULL,
    "label" TEXT NOT NULL,
    "byId" TEXT NOT NULL,
    "by" TEXT NOT NULL,
    "at" TIMESTAMPTZ(3) NOT NULL,
    "service" TEXT NOT NULL,
    "actionAt" TIMESTAMPTZ(3) NOT NULL,
    "drawRate" DOUBLE PRECISION NOT NULL,
    "routed" TEXT NOT NULL,
    "model" TEXT,
    "pExecute" DOUBLE PRECISION,

    CONSTRAINT "SpotCheck_pkey" PRIMARY KEY ("actionId")
);

-- CreateIndex
CREATE INDEX "SpotCheck_service_actionAt_idx" ON "SpotCheck"("service", "actionAt");
