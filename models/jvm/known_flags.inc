// Written by tools/dev/probe/list_flags.py from what real JVMs answer.
{"-----", 'b', false,
 "HandlePromotionFailure UseCompressedStrings UseSpinning "},
{"----d", 'b', false,
 "AOTAdapterCaching AOTCacheParallelRelocation AOTPrintTrainingInfo AOTStubCaching AOTVerifyTrainingData "
 "AbortVMOnAOTCodeFailure CaptureBailoutInformation DeoptimizeOnAllocationException EnableX86ECoreOpts "
 "LoopMultiversioning MergeStores PrintCompilerMemoryStatisticsAtExit PrintMemoryMapAtExit "
 "PrintVMInfoAtExit ReduceAllocationMerges ShenandoahAllowOldMarkingPreemption ShenandoahCardBarrier "
 "SkipTier2IfPossible StressMacroExpansion StressUnstableIfTraps UseDilithiumIntrinsics "
 "UseIntPolyIntrinsics UseKyberIntrinsics UseObjectMonitorTable UseStoreStoreForCtor "
 "ZStressFastMediumPageAllocation ZUseMediumPageSizeRange "},
{"----d", 'b', true,
 "AOTInvokeDynamicLinking AOTRecordTraining AOTReplayTraining "},
{"----d", 'n', false,
 "AOTCodeMaxSize AbortVMOnSafepointTimeoutDelay AutoVectorizationOverrideProfitability "
 "G1NumCodeRootsCostSampleThreshold G1NumCollectionsKeepPinned LightweightFastLockingSpins "
 "ServiceThreadCleanupInterval ShenandoahCoalesceChance SuperWordAutomaticAlignment "
 "SuperWordStoreToLoadForwardingFailureDetection VerifyConstraintCasts "},
{"----d", 'n', true,
 "X86ICacheSync "},
{"----d", 't', false,
 "Tier0ProfileDelayFactor Tier2ProfileDelayFactor "},
{"----e", 'b', false,
 "AOTCompileEagerly AlwaysRecordEvolDependencies LibJVMCICompilerThreadHidden "
 "ShenandoahGenerationalAdaptiveTenuring ShenandoahGenerationalCensusAtEvac "
 "ShenandoahGenerationalCensusIgnoreOlderCohorts UseAPX "},
{"----e", 'n', false,
 "G1OldCSetGroupSize G1RetainRegionLiveThresholdPercent ShenandoahAgingCyclePeriod "
 "ShenandoahDoNotIgnoreGrowthAfterYoungCycles ShenandoahExpediteMixedThreshold "
 "ShenandoahExpeditePromotionsThreshold ShenandoahGenerationalHumongousReserve "
 "ShenandoahGenerationalMaxTenuringAge ShenandoahGenerationalMinTenuringAge "
 "ShenandoahGenerationalTenuringCohortPopulationThreshold ShenandoahGuaranteedOldGCInterval "
 "ShenandoahGuaranteedYoungGCInterval ShenandoahIgnoreGarbageThreshold "
 "ShenandoahIgnoreOldGrowthBelowPercentage ShenandoahMaxYoungPercentage ShenandoahMinYoungPercentage "
 "ShenandoahMinimumOldTimeMs ShenandoahNoProgressThreshold ShenandoahOldCompactionReserve "
 "ShenandoahOldEvacRatioPercent ShenandoahOldGarbageThreshold "},
{"----e", 't', false,
 "ShenandoahGenerationalTenuringMortalityRateThreshold ShenandoahMinOldGenGrowthPercent "
 "ShenandoahOldEvacWaste ShenandoahPromoEvacWaste "},
{"----p", 'b', false,
 "AOTClassLinking ProfileExceptionHandlers UseCompactObjectHeaders "},
{"----p", 'n', false,
 "FullGCHeapDumpLimit TypeProfileSubTypeCheckCommonThreshold UserThreadWaitAttemptsAtExit "},
{"----p", 't', false,
 "AOTCache AOTCacheOutput AOTConfiguration AOTMode LogClassLoadingCauseFor "},
{"---d-", 't', false,
 "ZAsyncUnmappingLimit "},
{"---dd", 'b', false,
 "AlwaysPreTouchStacks CIPrintCompilerName DelayCompilerStubsGeneration DuplicateBackedge "
 "ErrorLogSecondaryErrorDetails G1UseConcRefinement InlineSecondarySupersTest OptimizeUnstableIf "
 "ReplayCompiles ReplayIgnoreInitErrors ShowCarrierFrames StressIncrementalInlining StressSecondarySupers "
 "TraceDeoptimization UseChaCha20Intrinsics UseMadvPopulateWrite UsePoly1305Intrinsics "
 "UseSecondarySupersCache UseSecondarySupersTable UseThreadsLockThrottleLock "
 "UseVectorizedHashCodeIntrinsic VerifySecondarySupers ZBufferStoreBarriers ZVerifyRemembered "},
{"---dd", 'n', false,
 "G1NumCardsCostSampleThreshold G1RestoreRetainedRegionChunksPerWorker ReplaySuppressInitializers "
 "ZIndexDistributorStrategy ZTenuringThreshold "},
{"---dd", 'n', true,
 "ZOldGCThreads ZYoungGCThreads "},
{"---dd", 't', false,
 "InlineFrequencyRatio MallocLimit MinInlineFrequencyRatio "},
{"---ee", 'b', false,
 "DoJVMTIVirtualThreadTransitions ReplayReduce UseGraalJIT VMContinuations "},
{"---ee", 'n', false,
 "CodeEntryAlignment G1RemSetCoarsenHowlBitmapToHowlFullPercent G1RemSetCoarsenHowlToFullPercent "
 "G1RemSetFreeMemoryRescheduleDelayMillis JVMCICompilerIdleDelay JVMCIThreadsPerNativeLibraryRuntime "},
{"---ee", 'n', true,
 "G1RemSetArrayOfCardsEntries G1RemSetHowlMaxNumBuckets G1RemSetHowlNumBuckets "},
{"---ee", 't', false,
 "G1RemSetFreeMemoryKeepExcessRatio G1RemSetFreeMemoryStepDurationMillis JVMCINativeLibraryErrorFile "
 "JVMCINativeLibraryThreadFraction "},
{"---ep", 'n', false,
 "LockingMode "},
{"---po", 'b', false,
 "ZGenerational "},
{"---pp", 'b', false,
 "AutoCreateSharedArchive UseSystemMemoryBarrier ZCollectionIntervalOnly "},
{"---pp", 'n', false,
 "GCCardSizeInBytes "},
{"---pp", 't', false,
 "ZCollectionIntervalMajor ZCollectionIntervalMinor ZYoungCompactionLimit "},
{"--d--", 'b', false,
 "MetaspaceGuardAllocations MetaspaceHandleDeallocations ShenandoahElasticTLAB "
 "ShenandoahLoopOptsAfterExpansion ShenandoahNMethodBarrier ShenandoahSelfFixing "},
{"--dd-", 'b', false,
 "ExpandSubTypeCheckAtParseTime ShenandoahIUBarrier UseVtableBasedCHA ZVerifyViews "},
{"--ddd", 'b', false,
 "AllowArchivingWithJavaAgent DeoptimizeNMethodBarriersALot DumpPerfMapAtExit HandshakeALot "
 "IncrementalInlineForceCleanup IncrementalInlineMH IncrementalInlineVirtual PrintCodeHeapAnalytics "
 "ShenandoahAllocFailureALot ShenandoahCASBarrier ShenandoahCloneBarrier ShenandoahDegeneratedGC "
 "ShenandoahHumongousMoves ShenandoahLoadRefBarrier ShenandoahOOMDuringEvacALot ShenandoahSATBBarrier "
 "ShenandoahStackWatermarkBarrier ShenandoahVerify StressCCP StressIGVN UseKNLSetting UseMD5Intrinsics "
 "UseSHA3Intrinsics UseVectorMacroLogic VerifyReceiverTypes ZStressRelocateInPlace ZVerifyObjects "
 "ZVerifyRoots "},
{"--ddd", 'b', true,
 "IntelJccErratumMitigation THPStackMitigation "},
{"--ddd", 'n', false,
 "ArchiveRelocationMode ArrayOperationPartialInlineSize AsyncDeflationInterval "
 "AvgMonitorsPerThreadEstimate DiagnoseSyncOnValueBasedClasses EliminateAllocationFieldsLimit "
 "ErrorLogPrintCodeLimit GuaranteedAsyncDeflationInterval MonitorDeflationMax MonitorUnlinkBatch "
 "NoAsyncDeflationProgressMax RepeatCompilation ShenandoahVerifyLevel StressSeed "
 "StringDeduplicationHashSeed Tier0Delay TieredOldPercentage VerifyArchivedFields "},
{"--ddd", 't', false,
 "ControlIntrinsic "},
{"--do-", 'b', false,
 "G1UsePreventiveGC "},
{"--e--", 'b', false,
 "ShenandoahSuspendibleWorkers "},
{"--e--", 'n', false,
 "ShenandoahUnloadClassesFrequency "},
{"--ee-", 'n', false,
 "ShenandoahHumongousThreshold "},
{"--eee", 'b', false,
 "EnableJVMCIProduct EnableVectorAggressiveReboxing EnableVectorReboxing EnableVectorSupport "
 "ShenandoahAlwaysClearSoftRefs ShenandoahEvacReserveOverflow ShenandoahImplicitGCInvokesConcurrent "
 "ShenandoahPacing ShenandoahRegionSampling ShenandoahUncommit UseJVMCINativeLibrary UseVectorStubs "},
{"--eee", 'n', false,
 "CodeCacheSegmentSize JVMCIEventLogLevel ShenandoahAdaptiveSampleFrequencyHz "
 "ShenandoahAdaptiveSampleSizeSeconds ShenandoahAllocSpikeFactor ShenandoahAllocationThreshold "
 "ShenandoahControlIntervalAdjustPeriod ShenandoahControlIntervalMax ShenandoahControlIntervalMin "
 "ShenandoahCriticalFreeThreshold ShenandoahEvacReserve ShenandoahFullGCThreshold "
 "ShenandoahGarbageThreshold ShenandoahGuaranteedGCInterval ShenandoahImmediateThreshold "
 "ShenandoahInitFreeThreshold ShenandoahLearningSteps ShenandoahMarkLoopStride ShenandoahMarkScanPrefetch "
 "ShenandoahMaxRegionSize ShenandoahMaxSATBBufferFlushes ShenandoahMinFreeThreshold "
 "ShenandoahMinRegionSize ShenandoahPacingCycleSlack ShenandoahPacingIdleSlack ShenandoahPacingMaxDelay "
 "ShenandoahParallelRegionStride ShenandoahRegionSamplingRate ShenandoahRegionSize "
 "ShenandoahSATBBufferSize ShenandoahTargetNumRegions ShenandoahUncommitDelay "
 "StringDeduplicationCleanupDeadMinimum StringDeduplicationCleanupDeadPercent "
 "StringDeduplicationInitialTableSize TimerSlack "},
{"--eee", 'n', true,
 "G1EagerReclaimRemSetThreshold "},
{"--eee", 't', false,
 "JVMCILibDumpJNIConfig JVMCILibPath ShenandoahAdaptiveDecayFactor ShenandoahAdaptiveInitialConfidence "
 "ShenandoahAdaptiveInitialSpikeThreshold ShenandoahEvacWaste ShenandoahPacingSurcharge "
 "StringDeduplicationGrowTableLoad StringDeduplicationShrinkTableLoad StringDeduplicationTargetTableLoad "},
{"--poo", 'b', false,
 "DynamicDumpSharedSpaces "},
{"--poo", 't', false,
 "MetaspaceReclaimPolicy "},
{"--pp-", 'b', false,
 "UseEmptySlotsInSupers UseNotificationThread "},
{"--ppo", 'n', false,
 "ZMarkStackSpaceLimit "},
{"--ppp", 'b', false,
 "AdjustStackSizeForTLS AllowRedefinitionToAddDeleteMethods G1PeriodicGCInvokesConcurrent "
 "RecordDynamicDumpInfo ShowCodeDetailsInExceptionMessages UseShenandoahGC ZUncommit "},
{"--ppp", 'n', false,
 "AsyncLogBufferSize C1InlineStackLimit C1MaxInlineLevel C1MaxInlineSize C1MaxRecursiveInlineLevel "
 "C1MaxTrivialSize G1PeriodicGCInterval HeapDumpGzipLevel TrimNativeHeapInterval ZUncommitDelay "},
{"--ppp", 'n', true,
 "MinHeapSize SoftMaxHeapSize "},
{"--ppp", 't', false,
 "ArchiveClassesAtExit CompilationMode G1PeriodicGCSystemLoadThreshold ShenandoahGCHeuristics "
 "ShenandoahGCMode SweeperThreshold "},
{"-d---", 'b', false,
 "EnableThreadSMRExtraValidityChecks UseAOTStrictLoading UseSemaphoreGCThreadsSynchronization "
 "ZConcurrentJNIWeakGlobalHandles ZConcurrentStringTable ZConcurrentVMWeakHandles ZOptimizeLoadBarriers "
 "ZStatisticsForceTrace ZSymbolTableUnloading ZUnmapBadViews ZWeakRoots "},
{"-d---", 'n', false,
 "ProfilerNumberOfCompiledMethods ProfilerNumberOfInterpretedMethods ProfilerNumberOfRuntimeStubNodes "
 "ProfilerNumberOfStubMethods "},
{"-dd--", 'b', false,
 "DynamicallyResizeSystemDictionaries InlineNIOCheckIndex LogTouchedMethods PrintTouchedMethodsAtExit "
 "StressCodeAging "},
{"-dd--", 'n', false,
 "HotMethodDetectionLimit InlineFrequencyCount "},
{"-dddd", 'b', false,
 "AbortVMOnVMOperationTimeout CIPrintCompileQueue CheckIntrinsics CompilerDirectivesIgnoreCompileCommands "
 "CompilerDirectivesPrint DumpPrivateMappingsInCore DumpSharedMappingsInCore EnableThreadSMRStatistics "
 "IdealizeClearArrayNode ImplicitNullChecks InjectGCWorkerCreationFailure InlineArrayCopy "
 "InlineClassNatives InlineMathNatives InlineNatives InlineObjectCopy InlineObjectHash "
 "InlineReflectionGetCallerClass InlineThreadNatives InlineUnsafeOps PrintMetaspaceStatisticsAtExit "
 "PrintMethodData PrintOptoAssembly ReduceNumberOfCompilerThreads SafepointALot ShowRegistersOnAssert "
 "SpecialArraysEquals SpecialStringCompareTo SpecialStringEquals SpecialStringIndexOf TraceCompilerThreads "
 "TraceSpilling UseAdler32Intrinsics UseCRC32CIntrinsics UseCharacterCompareIntrinsics "
 "UseCopySignIntrinsic UseCpuAllocPath UseLibmIntrinsic UseSignumIntrinsic UseSwitchProfiling "
 "UseUnalignedAccesses UseVectorizedMismatchIntrinsic ZVerifyForwarding ZVerifyMarking "},
{"-dddd", 'n', false,
 "AVX3Threshold AbortVMOnVMOperationTimeoutDelay CodeCacheMinBlockLength CompilerDirectivesLimit "
 "HandshakeTimeout InitArrayShortSize MinPassesBeforeFlush UseBootstrapCallInfo "},
{"-dddd", 't', false,
 "AbortVMOnException AbortVMOnExceptionMessage CompilerDirectivesFile VerifyGCType "},
{"-dppp", 'b', false,
 "ZProactive "},
{"-e---", 'b', false,
 "G1PretouchAuxiliaryMemory PrintAOT UseAOT "},
{"-e---", 'n', false,
 "MethodProfileWidth "},
{"-e---", 't', false,
 "AOTLibrary "},
{"-eddd", 'n', false,
 "MonitorUsedDeflationThreshold "},
{"-eee-", 'b', false,
 "PostLoopMultiversioning "},
{"-eee-", 'n', false,
 "InlineCacheBufferSize "},
{"-eeee", 'b', false,
 "AlwaysAtomicAccesses AlwaysSafeConstructors BootstrapJVMCI EagerJVMCI EnableJVMCI EpsilonElasticTLAB "
 "EpsilonElasticTLABDecay G1UseReferencePrecleaning JVMCICountersExcludeCompiler JVMCIPrintProperties "
 "PrintBootstrap UseEpsilonGC UseJVMCICompiler "},
{"-eeee", 'n', false,
 "EpsilonMaxTLABSize EpsilonMinHeapExpand EpsilonPrintHeapSteps EpsilonTLABDecayTime "
 "EpsilonUpdateCountersStep G1AdaptiveIHOPNumInitialSamples G1RebuildRemSetChunkSize JVMCICounterSize "
 "JVMCIHostThreads JVMCINMethodSizeLimit JVMCIThreads JVMCITraceLevel ReferencesPerThread "},
{"-eeee", 't', false,
 "EpsilonTLABElasticity G1LastPLABAverageOccupancy "},
{"-eppp", 'b', false,
 "UseZGC "},
{"-o---", 'b', false,
 "UseAppCDS "},
{"-p---", 'b', false,
 "CalculateClassFingerprint ThreadLocalHandshakes ZStallOnOutOfMemory "},
{"-p---", 'n', false,
 "Tier3AOTBackEdgeThreshold Tier3AOTCompileThreshold Tier3AOTInvocationThreshold "
 "Tier3AOTMinInvocationThreshold ZMarkStacksMax "},
{"-p---", 't', false,
 "ZPath "},
{"-pddd", 'n', false,
 "ZStatisticsInterval "},
{"-pp--", 'b', false,
 "UseCodeAging UseContainerCpuShares "},
{"-ppp-", 'b', false,
 "DoReserveCopyInSuperWord "},
{"-pppp", 'b', false,
 "AllowVectorizeOnDemand CompactStrings CreateCoredumpOnCrash EnableDynamicAgentLoading ExecutingUnitTests "
 "ExtensiveErrorReports G1UseAdaptiveIHOP OptoRegScheduling PrintExtendedThreadInfo PrintFlagsRanges "
 "ShrinkHeapInSteps SuperWordLoopUnrollAnalysis SuperWordReductions UseBASE64Intrinsics "
 "UseCMoveUnconditionally UseDynamicNumberOfCompilerThreads UseFMA UseProfiledLoopPredicate "
 "UseSubwordForMaxVector UseVectorCmov UseXMMForObjInit "},
{"-pppp", 'b', true,
 "SegmentedCodeCache "},
{"-pppp", 'n', false,
 "ArrayCopyLoadStoreMaxElem ErrorLogTimeout HeapSearchSteps LoopPercentProfileLimit LoopStripMiningIter "
 "LoopStripMiningIterShortLoop PreTouchParallelChunkSize SharedSymbolTableBucketSize "
 "StartAggressiveSweepingAt "},
{"-pppp", 'n', true,
 "NonNMethodCodeHeapSize NonProfiledCodeHeapSize ProfiledCodeHeapSize "},
{"-pppp", 't', false,
 "AllocateHeapAt CompileThresholdScaling SharedArchiveConfigFile ZAllocationSpikeTolerance "
 "ZCollectionInterval ZFragmentationLimit "},
{"d----", 'b', false,
 "AzCRSFailJVMOnError C1PatchInvokeDynamic EnableInvokeDynamic G1PrintHeapRegions "
 "G1PrintRegionLivenessInfo G1SummarizeConcMark G1SummarizeRSetStats G1TraceConcRefinement LoopLimitCheck "
 "ParallelGCRetainPLAB PrintActiveCpus PrintCompressedOopsMode PrintContainerInfo PrintDTraceDOF "
 "RangeLimitCheck TraceGCTaskThread UnrollLimitCheck VerboseVerification VerifySilently "},
{"d----", 'n', false,
 "AzCRSNativeMemoryAreaSize MallocVerifyInterval MallocVerifyStart "},
{"dd---", 'b', false,
 "BindCMSThreadToCPU BlockOffsetArrayUseUnallocatedBlock FLSVerifyAllHeapReferences FLSVerifyIndexTable "
 "FLSVerifyLists ForceDynamicNumberOfGCThreads IgnoreUnverifiableClassesDuringDump "
 "StringDeduplicationRehashALot TraceJVMTIObjectTagging TraceNMethodInstalls UseImplicitStableValues "},
{"dd---", 'n', false,
 "CPUForCMSThread ParGCCardsPerStrideChunk ParGCStridesPerThread "},
{"ddd--", 'b', false,
 "G1VerifyRSetsDuringFullGC GCParallelVerificationEnabled PrintBiasedLockingStatistics "
 "PrintPreciseBiasedLockingStatistics "},
{"ddd--", 'n', false,
 "MallocMaxTestWords "},
{"dddd-", 'b', false,
 "PrintMethodFlushingStatistics PrintPreciseRTMLockingStatistics VerifyObjectStartArray "
 "VerifyRememberedSets "},
{"dddd-", 'n', false,
 "GCLockerRetryAllocationCount VerifyGCLevel "},
{"ddddd", 'b', false,
 "AbortVMOnCompilationFailure AbortVMOnSafepointTimeout DebugInlinedCalls DebugNonSafepoints "
 "DeferInitialCardMark DisplayVMOutput FoldStableValues ForceUnreachable G1VerifyHeapRegionCodeRoots "
 "LogCompilation LogEvents LogVMOutput OptimizeExpensiveOps PauseAtExit PauseAtStartup "
 "PrintAdapterHandlers PrintAssembly PrintCompilation2 PrintInlining PrintInterpreter PrintIntrinsics "
 "PrintMethodHandleStubs PrintNMTStatistics PrintNMethods PrintNativeNMethods PrintSignatureHandlers "
 "PrintStubCode ProfileDynamicTypes SerializeVMOutput ShowHiddenFrames StressGCM StressLCM "
 "StringDeduplicationResizeALot TraceTypeProfile UnlockDiagnosticVMOptions UseIncDec "
 "UseInlineDepthForSpeculativeTypes UseNewCode UseNewCode2 UseNewCode3 VerifyAdapterCalls VerifyAfterGC "
 "VerifyBeforeExit VerifyBeforeGC VerifyBeforeIteration VerifyDuringGC VerifyDuringStartup "
 "VerifyMethodHandles VerifyStringTableAtExit WhiteBoxAPI "},
{"ddddd", 'n', false,
 "DominatorSearchLimit G1SummarizeRSetStatsPeriod GuaranteedSafepointInterval LogEventsBufferEntries "
 "ScavengeRootsInCode VerifyGCStartAt "},
{"ddddd", 't', false,
 "DisableIntrinsic LogFile PauseAtStartupFile PrintAssemblyOptions VerifySubSet "},
{"do---", 'b', false,
 "UnsyncloadClass "},
{"dpppp", 't', false,
 "SharedArchiveFile "},
{"e----", 'b', false,
 "G1TraceEagerReclaimHumongousObjects G1TraceStringSymbolTableScrubbing G1UseConcMarkReferenceProcessing "
 "UseCGroupMemoryLimitForHeap UseMemSetInBOT "},
{"e----", 'n', false,
 "PredictedLoadedClassCount "},
{"e----", 't', false,
 "G1LogLevel "},
{"ee---", 'b', false,
 "UseCriticalCMSThreadPriority "},
{"ee---", 'n', false,
 "SurvivorAlignmentInBytes "},
{"eeddd", 'b', false,
 "AggressiveUnboxing "},
{"eee--", 'b', false,
 "G1EagerReclaimHumongousObjects G1EagerReclaimHumongousObjectsWithStaleRefs "},
{"eeee-", 'b', false,
 "UseRTMForStackLocks UseRTMXendForLockBusy "},
{"eeee-", 'n', false,
 "ArrayAllocatorMallocLimit RTMAbortRatio RTMAbortThreshold RTMLockingCalculationDelay RTMLockingThreshold "
 "RTMSpinLoopCount RTMTotalCountIncrRate "},
{"eeeee", 'b', false,
 "DisablePrimordialThreadGuardPages TrustFinalNonStaticFields UnlockExperimentalVMOptions "
 "UseCriticalCompilerThreadPriority UseCriticalJavaThreadPriority "},
{"eeeee", 'b', true,
 "UseFastUnorderedTimeStamps "},
{"eeeee", 'n', false,
 "G1ExpandByPercentOfAvailable G1MaxNewSizePercent G1MixedGCLiveThresholdPercent G1NewSizePercent "
 "G1OldCSetRegionThresholdPercent PerMethodSpecTrapLimit SpecTrapLimitExtraEntries SymbolTableSize "
 "WorkStealingHardSpins WorkStealingSleepMillis WorkStealingSpinToYieldRatio WorkStealingYieldsBeforeSleep "},
{"eeeee", 't', false,
 "ObjectCountCutOffPercent "},
{"eo---", 'n', false,
 "NativeMonitorFlags NativeMonitorSpinLimit NativeMonitorTimeout "},
{"o----", 'b', false,
 "CMSPermGenSweepingEnabled UseSplitVerifier UseStringCache "},
{"o----", 'n', false,
 "ParallelCMSThreads "},
{"oo---", 'n', false,
 "MaxPermSize PermSize "},
{"p----", 'b', false,
 "AdjustConcurrency CMSCompactWhenClearAllSoftRefs CMSDumpAtPromotionFailure CMSIncrementalMode "
 "CMSIncrementalPacing CMSPrintEdenSurvivorChunks CollectGen0First ConvertSleepToYield ConvertYieldToSleep "
 "ExplicitGCInvokesConcurrentAndUnloadsClasses JNIDetachReleasesMonitors LazyBootClassLoader LogJFR "
 "OverrideVMProperties ParallelGCVerbose PrintAdaptiveSizePolicy PrintCMSInitiationStatistics "
 "PrintClassHistogramAfterFullGC PrintClassHistogramBeforeFullGC PrintGCApplicationConcurrentTime "
 "PrintGCApplicationStoppedTime PrintGCCause PrintGCDateStamps PrintGCID PrintGCTaskTimeStamps "
 "PrintGCTimeStamps PrintHeapAtGC PrintHeapAtGCExtended PrintJNIGCStalls PrintOldPLAB PrintOopAddress "
 "PrintPLAB PrintParallelOldGCPhaseTimes PrintPromotionFailure PrintReferenceGC PrintSharedSpaces "
 "PrintStringDeduplicationStatistics PrintTLAB PrintTenuringDistribution ReflectionWrapResolutionErrors "
 "TraceBiasedLocking TraceBiasedLockingDateStamp TraceClassLoadingPreorder TraceClassPaths "
 "TraceClassResolution TraceDynamicGCThreads TraceExceptions TraceGen0Time TraceGen1Time "
 "TraceLoaderConstraints TraceMetadataHumongousAllocation TraceMonitorInflation TraceParallelOldGCTasks "
 "TraceSafepointCleanupTime UnlockCommercialFeatures Use486InstrsOnly UseAltSigs UseAutoGCSelectPolicy "
 "UseBoundThreads UseCMSCollectionPassing UseCMSCompactAtFullCollection UseCompilerSafepoints "
 "UseFastAccessorMethods UseFastEmptyMethods UseGCLogFileRotation UseSystemFloatModulo "
 "UseVMInterruptibleIO "},
{"p----", 'b', true,
 "UseParNewGC "},
{"p----", 'n', false,
 "AdaptiveSizePausePolicy AutoGCSelectPauseMillis BackEdgeThreshold CMSFullGCsBeforeCompaction "
 "CMSIncrementalDutyCycle CMSIncrementalDutyCycleMin CMSIncrementalOffset CMSParPromoteBlocksToClaim "
 "ClearFPUAtPark CodeCacheMinimumFreeSpace DefaultThreadPriority FenceInstruction GCLogFileSize "
 "NmethodSweepCheckInterval NmethodSweepFraction NumberOfGCLogFiles PreInflateSpin PrintCMSStatistics "
 "PrintFLSCensus PrintFLSStatistics ReadPrefetchInstr SafepointPollOffset StarvationMonitorInterval "
 "ThreadSafetyMargin TraceRedefineClasses WorkAroundNPTLTimedWaitHang "},
{"p----", 't', false,
 "AzCRSArguments AzCRSMode "},
{"pdddd", 'b', false,
 "SpecialEncodeISOArray UseAESCTRIntrinsics UseAESIntrinsics UseCRC32Intrinsics UseGHASHIntrinsics "
 "UseMathExactIntrinsics UseMontgomeryMultiplyIntrinsic UseMontgomerySquareIntrinsic UseMulAddIntrinsic "
 "UseMultiplyToLenIntrinsic UseSHA1Intrinsics UseSHA256Intrinsics UseSHA512Intrinsics "
 "UseSquareToLenIntrinsic "},
{"pe---", 'n', false,
 "EmitSync SyncFlags SyncVerbose "},
{"pe---", 't', false,
 "SyncKnobs "},
{"peeee", 'n', false,
 "hashCode "},
{"po---", 'b', false,
 "CheckEndorsedAndExtDirs EnableTracing FastTLABRefill MustCallLoadClassInternal TraceClassLoading "
 "TraceClassUnloading UseLockedTracing "},
{"po---", 'n', false,
 "DeferPollingPageLoopCount DeferThrSuspendLoopCount SafepointSpinBeforeYield SharedMiscCodeSize "
 "SharedMiscDataSize SharedReadOnlySize SharedReadWriteSize "},
{"pooo-", 'n', false,
 "DefaultMaxRAMFraction "},
{"poooo", 'b', false,
 "CreateMinidumpOnCrash "},
{"pp---", 'b', false,
 "AggressiveOpts AllowJNIEnvProxy AllowNonVirtualCalls AssumeMP BindGCTaskThreadsToCPUs BranchOnRegister "
 "CMSAbortSemantics CMSClassUnloadingEnabled CMSCleanOnEnter CMSConcurrentMTEnabled "
 "CMSEdenChunksRecordAlways CMSExtrapolateSweep CMSLoopWarn CMSOldPLABResizeQuicker CMSPLABRecordAlways "
 "CMSParallelInitialMarkEnabled CMSParallelRemarkEnabled CMSParallelSurvivorRemarkEnabled "
 "CMSPrecleanRefLists1 CMSPrecleanRefLists2 CMSPrecleanSurvivors1 CMSPrecleanSurvivors2 "
 "CMSPrecleaningEnabled CMSPrintChunksInDump CMSPrintObjectsInDump CMSReplenishIntermediate "
 "CMSScavengeBeforeRemark CMSSplitIndexedFreeListBlocks CMSYield CompactFields CompilerThreadHintNoPreempt "
 "Debugging DeoptimizeRandom FLSAlwaysCoalesceLarge FailOverToOldVerifier ForceNUMA "
 "GCLockerInvokesConcurrent InsertMemBarAfterArraycopy LIRFillDelaySlots MonitorInUseLists "
 "NeedsDeoptSuspend ParGCTrimOverflow ParGCUseLocalOverflow PrintJNIResolving PrintSafepointStatistics "
 "PrintVMQWaitTime ProfileIntervals ProfileVM ProfilerPrintByteCodeStatistics ProfilerRecordPC "
 "ResizeOldPLAB TransmitErrorReport UnlinkSymbolsALot UseAdaptiveGCBoundary UseCMSBestFit "
 "UseCMSInitiatingOccupancyOnly UseConcMarkSweepGC UseGCTaskAffinity UseLWPSynchronization "
 "UseLargePagesInMetaspace UseLegacyJNINameEscaping UseMembar UseOSErrorReporting UseParallelOldGC "
 "UseRDPCForConstantTableBase VMThreadHintNoPreempt VerifyMergedCPBytecodes "},
{"pp---", 'n', false,
 "CMSAbortablePrecleanMinWorkPerIteration CMSAbortablePrecleanWaitMillis CMSBitMapYieldQuantum "
 "CMSBootstrapOccupancy CMSClassUnloadingMaxInterval CMSConcMarkMultiple CMSCoordinatorYieldSleepCount "
 "CMSExpAvgFactor CMSIncrementalSafetyFactor CMSIndexedFreeListReplenish CMSInitiatingOccupancyFraction "
 "CMSIsTooFullPercentage CMSMaxAbortablePrecleanLoops CMSMaxAbortablePrecleanTime CMSOldPLABMax "
 "CMSOldPLABMin CMSOldPLABNumRefills CMSOldPLABReactivityFactor CMSOldPLABToleranceFactor "
 "CMSPrecleanDenominator CMSPrecleanIter CMSPrecleanNumerator CMSPrecleanThreshold CMSRemarkVerifyVariant "
 "CMSRescanMultiple CMSSamplingGrain CMSScheduleRemarkEdenPenetration CMSScheduleRemarkEdenSizeThreshold "
 "CMSScheduleRemarkSamplingRatio CMSTriggerInterval CMSTriggerRatio CMSWaitDuration "
 "CMSWorkQueueDrainThreshold CMSYieldSleepCount CMSYoungGenPerWorker CMS_FLSPadding CMS_FLSWeight "
 "CMS_SweepPadding CMS_SweepTimerThresholdMillis CMS_SweepWeight CompilationPolicyChoice FLSCoalescePolicy "
 "FieldsAllocationStyle G1RSetScanBlockSize GCTaskTimeStampEntries InitialBootClassLoaderMetaspaceSize "
 "MonitorBound OldPLABWeight ParGCDesiredObjsFromOverflowList PrintSafepointStatisticsCount "
 "PrintSafepointStatisticsTimeout ProfileIntervalsTicks "},
{"pp---", 't', false,
 "CMSLargeCoalSurplusPercent CMSLargeSplitSurplusPercent CMSSmallCoalSurplusPercent "
 "CMSSmallSplitSurplusPercent ErrorReportServer FLSLargestBlockCoalesceProximity "},
{"ppddd", 'b', false,
 "BytecodeVerificationLocal BytecodeVerificationRemote StressLdcRewrite "},
{"ppo--", 'b', false,
 "AssertOnSuspendWaitFailure TraceSuspendWaitFailures "},
{"ppo--", 'n', false,
 "SuspendRetryCount SuspendRetryDelay "},
{"ppp--", 'b', false,
 "AlwaysLockClassLoader CriticalJNINatives ExtendedDTraceProbes FilterSpuriousWakeups "
 "PreferContainerQuotaForCPUCount PrintSharedDictionary UseBiasedLocking UseHeavyMonitors "
 "UseOptoBiasInlining "},
{"ppp--", 'n', false,
 "AliasLevel BiasedLockingBulkRebiasThreshold BiasedLockingBulkRevokeThreshold BiasedLockingDecayTime "
 "BiasedLockingStartupDelay G1RSetRegionEntries G1RSetSparseRegionEntries MinInliningThreshold "
 "PrefetchFieldsAhead "},
{"pppo-", 'b', false,
 "G1UseAdaptiveConcRefinement "},
{"pppo-", 'n', false,
 "G1ConcRSHotCardLimit G1ConcRSLogCacheSize G1ConcRefinementGreenZone G1ConcRefinementRedZone "
 "G1ConcRefinementServiceIntervalMillis G1ConcRefinementThresholdStep G1ConcRefinementYellowZone "
 "RefDiscoveryPolicy "},
{"pppoo", 'b', false,
 "DumpSharedSpaces RequireSharedSpaces UseSharedSpaces "},
{"pppp-", 'b', false,
 "DontYieldALot PreserveAllAnnotations RegisterFinalizersAtInit ScavengeBeforeFullGC TLABStats "
 "TimeLinearScan UseCounterDecay UseHugeTLBFS UseRTMDeopt UseRTMLocking UseSHM "},
{"pppp-", 'n', false,
 "AdaptiveSizePolicyCollectionCostMargin BaseFootPrintEstimate GCLockerEdenExpansionPercent "
 "HeapFirstMaximumCompactionCount InitialRAMFraction MaxGCMinorPauseMillis MaxRAMFraction MinRAMFraction "
 "NUMAPageScanRate ParallelOldDeadWoodLimiterMean ParallelOldDeadWoodLimiterStdDev "
 "ProcessDistributionStride RTMRetryCount "},
{"pppp-", 'n', true,
 "OldSize "},
{"ppppo", 'b', false,
 "UseLinuxPosixThreadCPUClocks "},
{"ppppo", 'n', false,
 "PerfDataSamplingInterval "},
{"ppppp", 'b', false,
 "AggressiveHeap AlignVector AllowParallelDefineClass AllowUserSignalHandlers "
 "AlwaysActAsServerClassMachine AlwaysCompileLoopMethods AlwaysPreTouch AlwaysRestoreFPU AlwaysTenure "
 "BackgroundCompilation BlockLayoutByFrequency BlockLayoutRotateLoops C1OptimizeVirtualCallProfiling "
 "C1ProfileBranches C1ProfileCalls C1ProfileCheckcasts C1ProfileInlinedCalls C1ProfileVirtualCalls "
 "C1UpdateMethodData CICompilerCountPerCPU CITime CheckJNICalls ClassUnloading "
 "ClassUnloadingWithConcurrentMark ClipInlining CrashOnOutOfMemoryError DTraceAllocProbes "
 "DTraceMethodProbes DTraceMonitorProbes DisableAttachMechanism DisableExplicitGC DisplayVMOutputToStderr "
 "DisplayVMOutputToStdout DoEscapeAnalysis DontCompileHugeMethods DumpReplayDataOnError EagerXrunInit "
 "EliminateAllocations EliminateAutoBox EliminateLocks EliminateNestedLocks EnableContended "
 "ErrorFileToStderr ErrorFileToStdout EstimateArgEscape ExitOnOutOfMemoryError ExplicitGCInvokesConcurrent "
 "FlightRecorder ForceTimeHighResolution HeapDumpAfterFullGC HeapDumpBeforeFullGC "
 "HeapDumpOnOutOfMemoryError IgnoreEmptyClassPaths IgnoreUnrecognizedVMOptions IncrementalInline Inline "
 "InlineSynchronizedMethods JavaMonitorsInStackTrace LoadExecStackDllInVMThread LoopUnswitching "
 "ManagementServer MaxFDLimit MethodFlushing NUMAStats NeverActAsServerClassMachine NeverTenure "
 "OmitStackTraceInFastThrow OptimizeFill OptimizePtrCompare OptimizeStringConcat OptoBundling "
 "OptoScheduling PSChunkLargeArrays ParallelRefProcBalancingEnabled ParallelRefProcEnabled "
 "PartialPeelAtUnsignedTests PartialPeelLoop PerfAllowAtExitRegistration PerfBypassFileSystemCheck "
 "PerfDataSaveToFile PerfDisableSharedMem PreferInterpreterNativeStubs PreserveFramePointer "
 "PrintClassHistogram PrintCodeCache PrintCodeCacheOnCompilation PrintCommandLineFlags PrintCompilation "
 "PrintConcurrentLocks PrintFlagsFinal PrintFlagsInitial PrintGC PrintGCDetails PrintHeapAtSIGBREAK "
 "PrintSharedArchiveAndExit PrintStringTableStatistics PrintTieredEvents PrintVMOptions PrintWarnings "
 "ProfileInterpreter RangeCheckElimination ReassociateInvariants ReduceBulkZeroing ReduceFieldZeroing "
 "ReduceInitialCardMarks ReduceSignalUsage RelaxAccessControlCheck ResizePLAB ResizeTLAB "
 "RestoreMXCSROnJNICalls RestrictContended RestrictReservedStack RewriteBytecodes RewriteFrequentPairs "
 "SafepointTimeout ShowMessageBoxOnError SplitIfBlocks StackTraceInThrowable StartAttachListener "
 "SuppressFatalErrorMessage ThreadPriorityVerbose TieredCompilation TrapBasedNullChecks "
 "TrapBasedRangeChecks UseAES UseAdaptiveGenerationSizePolicyAtMajorCollection "
 "UseAdaptiveGenerationSizePolicyAtMinorCollection UseAdaptiveNUMAChunkSizing "
 "UseAdaptiveSizeDecayMajorGCCost UseAdaptiveSizePolicy UseAdaptiveSizePolicyFootprintGoal "
 "UseAdaptiveSizePolicyWithSystemGC UseAddressNop UseBMI1Instructions UseBMI2Instructions "
 "UseBimorphicInlining UseCLMUL UseCodeCacheFlushing UseCompiler UseCondCardMark UseContainerSupport "
 "UseCountLeadingZerosInstruction UseCountTrailingZerosInstruction UseCountedLoopSafepoints UseDivMod "
 "UseDynamicNumberOfGCThreads UseFPUForSpilling UseFastJNIAccessors UseFastStosb UseG1GC "
 "UseGCOverheadLimit UseInlineCaches UseInterpreter UseJumpTables UseLargePages UseLoopCounter "
 "UseLoopInvariantCodeMotion UseLoopPredicate UseMaximumCompactionOnSystemGC UseNewLongLShift "
 "UseOnStackReplacement UseOnlyInlinedBimorphic UseOprofile UsePSAdaptiveSurvivorSizePolicy UseParallelGC "
 "UsePerfData UsePopCountInstruction UseSHA UseSSE42Intrinsics UseSerialGC UseSignalChaining "
 "UseStoreImmI16 UseStringDeduplication UseSuperWord UseTLAB UseThreadPriorities UseTransparentHugePages "
 "UseTypeProfile UseTypeSpeculation UseUnalignedLoadStores UseXMMForArrayCopy UseXmmI2D UseXmmI2F "
 "UseXmmLoadAndClearUpper UseXmmRegToRegMoveAll VerifySharedSpaces ZeroTLAB "},
{"ppppp", 'b', true,
 "UseCompressedClassPointers UseCompressedOops UseLargePagesIndividualAllocation UseNUMA "
 "UseNUMAInterleaving "},
{"ppppp", 'n', false,
 "ActiveProcessorCount AdaptiveSizeDecrementScaleFactor AdaptiveSizeMajorGCDecayTimeScale "
 "AdaptiveSizePolicyInitializingSteps AdaptiveSizePolicyOutputInterval AdaptiveSizePolicyWeight "
 "AdaptiveSizeThroughPutPolicy AdaptiveTimeWeight AllocateInstancePrefetchLines AllocatePrefetchDistance "
 "AllocatePrefetchInstr AllocatePrefetchLines AllocatePrefetchStepSize AllocatePrefetchStyle "
 "AutoBoxCacheMax BCEATraceLevel BlockLayoutMinDiamondPercentage CodeCacheExpansionSize CompileThreshold "
 "CompilerThreadPriority CompilerThreadStackSize CompressedClassSpaceSize ConditionalMoveLimit "
 "ContendedPaddingWidth EliminateAllocationArraySizeLimit ErgoHeapSizeLimit FreqInlineSize "
 "G1ConfidencePercent G1HeapWastePercent G1MixedGCCountTarget G1RSetUpdatingPauseTimePercent "
 "G1RefProcDrainInterval G1ReservePercent G1SATBBufferEnqueueingThresholdPercent G1SATBBufferSize "
 "G1UpdateBufferSize GCHeapFreeLimit GCPauseIntervalMillis GCTimeLimit GCTimeRatio HeapBaseMinAddress "
 "HeapMaximumCompactionInterval HeapSizePerGCThread IncreaseFirstTierCompileThresholdAt "
 "InitialCodeCacheSize InitialSurvivorRatio InitialTenuringThreshold InitiatingHeapOccupancyPercent "
 "InlineSmallCode InteriorEntryAlignment InterpreterProfilePercentage JavaPriority10_To_OSPriority "
 "JavaPriority1_To_OSPriority JavaPriority2_To_OSPriority JavaPriority3_To_OSPriority "
 "JavaPriority4_To_OSPriority JavaPriority5_To_OSPriority JavaPriority6_To_OSPriority "
 "JavaPriority7_To_OSPriority JavaPriority8_To_OSPriority JavaPriority9_To_OSPriority "
 "LargePageHeapSizeThreshold LargePageSizeInBytes LiveNodeCountInliningCutoff LoopMaxUnroll LoopOptsCount "
 "LoopUnrollLimit LoopUnrollMin MarkSweepAlwaysCompactCount MarkSweepDeadRatio MaxBCEAEstimateLevel "
 "MaxBCEAEstimateSize MaxDirectMemorySize MaxGCPauseMillis MaxHeapFreeRatio MaxInlineLevel MaxInlineSize "
 "MaxJNILocalCapacity MaxJavaStackTraceDepth MaxJumpTableSize MaxJumpTableSparseness MaxLabelRootDepth "
 "MaxLoopPad MaxMetaspaceExpansion MaxMetaspaceFreeRatio MaxMetaspaceSize MaxNodeLimit "
 "MaxRecursiveInlineLevel MaxTrivialSize MaxVectorSize MetaspaceSize MinHeapFreeRatio MinJumpTableSize "
 "MinMetaspaceExpansion MinMetaspaceFreeRatio MinSurvivorRatio MinTLABSize MultiArrayExpandLimit "
 "NUMAChunkResizeWeight NUMAInterleaveGranularity NUMASpaceResizeRate NewRatio NewSizeThreadIncrease "
 "NmethodSweepActivity NodeLimitFudgeFactor NumberOfLoopInstrToAlign ObjectAlignmentInBytes "
 "OnStackReplacePercentage OptoLoopAlignment PLABWeight ParGCArrayScanChunk ParallelGCBufferWastePct "
 "ParallelGCThreads PartialPeelNewPhiDelta PausePadding PerBytecodeRecompilationCutoff "
 "PerBytecodeTrapLimit PerMethodRecompilationCutoff PerMethodTrapLimit PerfDataMemorySize "
 "PerfMaxStringConstLength PrefetchCopyIntervalInBytes PrefetchScanIntervalInBytes PretenureSizeThreshold "
 "ProfileMaturityPercentage PromotedPadding QueuedAllocationWarningCount SharedBaseAddress "
 "SoftRefLRUPolicyMSPerMB StackRedPages StackReservedPages StackShadowPages StackYellowPages "
 "StringDeduplicationAgeThreshold StringTableSize SurvivorPadding SurvivorRatio TLABAllocationWeight "
 "TLABRefillWasteFraction TLABSize TLABWasteIncrement TLABWasteTargetPercent TargetPLABWastePct "
 "TargetSurvivorRatio TenuredGenerationSizeIncrement TenuredGenerationSizeSupplement "
 "TenuredGenerationSizeSupplementDecay ThreadPriorityPolicy ThreadStackSize ThresholdTolerance "
 "Tier0BackedgeNotifyFreqLog Tier0InvokeNotifyFreqLog Tier0ProfilingStartPercentage "
 "Tier23InlineeNotifyFreqLog Tier2BackEdgeThreshold Tier2BackedgeNotifyFreqLog Tier2CompileThreshold "
 "Tier2InvokeNotifyFreqLog Tier3BackEdgeThreshold Tier3BackedgeNotifyFreqLog Tier3CompileThreshold "
 "Tier3DelayOff Tier3DelayOn Tier3InvocationThreshold Tier3InvokeNotifyFreqLog Tier3LoadFeedback "
 "Tier3MinInvocationThreshold Tier4BackEdgeThreshold Tier4CompileThreshold Tier4InvocationThreshold "
 "Tier4LoadFeedback Tier4MinInvocationThreshold TieredCompileTaskTimeout TieredRateUpdateMaxTime "
 "TieredRateUpdateMinTime TieredStopAtLevel TrackedInitializationLimit TypeProfileArgsLimit "
 "TypeProfileLevel TypeProfileMajorReceiverPercent TypeProfileParmsLimit TypeProfileWidth "
 "UnguardOnExecutionViolation UseAVX UseSSE VMThreadPriority VMThreadStackSize ValueMapInitialSize "
 "ValueMapMaxLoopSize ValueSearchLimit YoungGenerationSizeIncrement YoungGenerationSizeSupplement "
 "YoungGenerationSizeSupplementDecay YoungPLABSize "},
{"ppppp", 'n', true,
 "CICompilerCount ConcGCThreads G1ConcRefinementThreads G1HeapRegionSize GCDrainStackTargetSize "
 "InitialHeapSize MarkStackSize MarkStackSizeMax MaxHeapSize MaxNewSize MaxRAM MaxTenuringThreshold "
 "MinHeapDeltaBytes NewSize OldPLABSize ReservedCodeCacheSize "},
{"ppppp", 't', false,
 "CompileCommand CompileCommandFile CompileOnly DumpLoadedClassList ErrorFile EscapeAnalysisTimeout "
 "ExtraSharedClassListFile FlightRecorderOptions G1ConcMarkStepDurationMillis HeapDumpPath "
 "InitialRAMPercentage InlineDataFile MaxRAMPercentage MinRAMPercentage NativeMemoryTracking OnError "
 "OnOutOfMemoryError PerfDataSaveFile ReplayDataFile SafepointTimeoutDelay SelfDestructTimer "
 "SharedClassListFile StartFlightRecording TraceJVMTI "},
