-- CreateTable
CREATE TABLE "SiteModel" (
    "id" TEXT NOT NULL,
    "base" TEXT NOT NULL,
    "heads" TEXT NOT NULL,
    "report" TEXT NOT NULL,
    "active" BOOLEAN NOT NULL DEFAULT false,
    "createdBy" TEXT NOT NULL,
    "createdAt" TIMESTAMPTZ(3) NOT NULL DEFAULT CURRENT_TIMESTAMP,

    CONSTRAINT "SiteModel_pkey" PRIMARY KEY ("id")
);
