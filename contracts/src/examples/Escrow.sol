// SPDX-License-Identifier: MIT
pragma solidity ^0.8.28;

import {Address} from "@openzeppelin/contracts/utils/Address.sol";
import {AgentClient} from "../AgentClient.sol";
import {IDecisions} from "../interfaces/IDecisions.sol";

/// @title An escrow that pays the seller once an agent finds the terms met
/// @notice Both sides trust the agent, and so its owner, who can change how it thinks.
contract Escrow is AgentClient {
    struct Deal {
        address payable buyer;
        address payable seller;
        uint40 claimBy;
        uint256 amount;
        uint256 requestId;
        string terms;
    }

    uint40 private constant TIME_TO_RULE = 1 hours;

    /// @notice The agent that rules on claims. It must list this contract among its proposers.
    uint256 public immutable arbiter;

    /// @notice Deal IDs run from 1 to this.
    uint256 public totalDeals;

    /// @notice A deal's `amount` is 0 once it has been paid out, either way.
    mapping(uint256 dealId => Deal) public deals;

    event Opened(uint256 indexed dealId, address indexed buyer, address indexed seller, uint256 amount);
    event Claimed(uint256 indexed dealId, uint256 requestId);
    event Paid(uint256 indexed dealId, address to, uint256 amount);

    error InvalidDeal();
    error NotSeller(uint256 dealId, address caller);
    error Closed(uint256 dealId);
    error WrongRuling(uint256 dealId, Ruling ruling);

    constructor(IDecisions decisions, uint256 arbiter_) AgentClient(decisions) {
        arbiter = arbiter_;
    }

    /// @notice Holds the ETH sent for `seller`, who has until `claimBy` to claim it.
    function open(address payable seller, string calldata terms, uint40 claimBy)
        external
        payable
        returns (uint256 dealId)
    {
        require(msg.value != 0 && seller != address(0) && block.timestamp < claimBy, InvalidDeal());
        dealId = ++totalDeals;
        deals[dealId] = Deal(payable(msg.sender), seller, claimBy, msg.value, 0, terms);
        emit Opened(dealId, msg.sender, seller, msg.value);
    }

    /// @notice Asks the arbiter whether the terms are met. The ETH sent is the tip.
    function claim(uint256 dealId, string calldata evidence) external payable {
        Deal storage deal = deals[dealId];
        require(msg.sender == deal.seller, NotSeller(dealId, msg.sender));
        require(deal.amount != 0 && block.timestamp <= deal.claimBy, Closed(dealId));
        // Otherwise a seller could ask until the arbiter slips.
        Ruling ruling = rulingOf(deal.requestId);
        require(_isUnheard(ruling), WrongRuling(dealId, ruling));

        string memory question = string.concat("Terms: ", deal.terms, "\nThe seller says: ", evidence);
        deal.requestId = _askForVerdict(arbiter, question, uint40(block.timestamp) + TIME_TO_RULE, msg.value);
        emit Claimed(dealId, deal.requestId);
    }

    /// @notice Pays the seller of an approved claim. Anyone may call it.
    function release(uint256 dealId) external {
        Ruling ruling = rulingOf(deals[dealId].requestId);
        require(ruling == Ruling.Approved, WrongRuling(dealId, ruling));
        _pay(dealId, deals[dealId].seller);
    }

    /// @notice Repays the buyer once a claim has failed, or none was heard in time. Anyone may call it.
    function refund(uint256 dealId) external {
        Deal storage deal = deals[dealId];
        Ruling ruling = rulingOf(deal.requestId);
        bool hasFailed = ruling == Ruling.Rejected || ruling == Ruling.Unconfirmed;
        require(hasFailed || (_isUnheard(ruling) && block.timestamp > deal.claimBy), WrongRuling(dealId, ruling));
        _pay(dealId, deal.buyer);
    }

    function _pay(uint256 dealId, address payable to) private {
        uint256 amount = deals[dealId].amount;
        require(amount != 0, Closed(dealId));
        deals[dealId].amount = 0;
        emit Paid(dealId, to, amount);
        Address.sendValue(to, amount);
    }

    function _isUnheard(Ruling ruling) private pure returns (bool) {
        return ruling == Ruling.None || ruling == Ruling.Refused || ruling == Ruling.Expired;
    }
}
