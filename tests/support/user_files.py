"""A ray trace, a codebook and a mobility trace, by their paths."""

CONFIG = "trace/Input/paraCfgCurrent.txt"
TEXT = "trace/Output/Ns3/QdFiles/Tx0Rx1.txt"
JSON = "trace/Output/Ns3/QdFiles/qdOutput.json"
CODEBOOK = "codebook.txt"
MOVES = "moves.tcl"
FILES = {
    CONFIG: "ParameterName\tParameterValue\nnumberOfTimeDivisions\t3\n"
    "totalTimeDuration\t0.3\ncarrierFrequency\t60e9\n",
    TEXT: "2\n1e-8,3e-8\n-80,-95\n0,3.14\n90,100\n30,300\n90,80\n210,20\n"
    "0\n1\n1e-8\n-80\n0\n90\n330\n90\n150\n",
    JSON: '{"TX":0,"RX":1,"PAA_TX":1,"PAA_RX":0,"Delay":[[],[],[]]}\n'
    '{"TX":0,"RX":1,"PAA_TX":0,"PAA_RX":0,"Delay":[[1e-8,3e-8],[],1e-8],"Gain":[[-80,-95],[],-80],'
    '"Phase":[[0,3.14],[],0],"AODEL":[[90,100],[],90],"AODAZ":[[30,300],[],330],'
    '"AOAEL":[[90,80],[],90],"AOAAZ":[[210,20],[],150]}\n',
    CODEBOOK: "ns3::UniformPlanarArray\nAntennaElement,ns3::IsotropicAntennaModel\n"
    "AntennaVerticalSpacing,0.500\nAntennaHorizontalSpacing,0.500\nNumRows,1\nNumColumns,4\n2\n4\n"
    "(0.5,0);(0,-0.5);(-0.5,0);(0,0.5)\n(0.5,0);(0,0.5);(-0.5,0);(0,-0.5)\n",
    MOVES: "# A walk\n$node_(0) set X_ 100\n$node_(0) set Y_ 50\n$god_ set-dist 0 1 2\n"
    '$ns_ at 0.1 "$node_(0) setdest 100 60 10"\n',
}
